package catalog

// UpgradeDropsPauseFlag: an upgrade removes --pod-infra-container-image from kubeadm-flags.env.
// https://github.com/kubernetes/kubernetes/blob/v1.35.0/cmd/kubeadm/app/cmd/phases/upgrade/postupgrade.go
var UpgradeDropsPauseFlag = Change{Since: 35}
