package catalog

// UpgradeDropsPauseFlag is the change by which an upgrade removes --pod-infra-container-image from kubeadm-flags.env.
// https://github.com/kubernetes/kubernetes/blob/v1.35.0/cmd/kubeadm/app/cmd/phases/upgrade/postupgrade.go
var UpgradeDropsPauseFlag = Change{Since: 35}

// CPUCheckpointHasPods is the change by which cpu_manager_state has a further field, and so another checksum.
// https://github.com/kubernetes/kubernetes/blob/v1.36.8/pkg/kubelet/cm/cpumanager/state/checkpoint.go
var CPUCheckpointHasPods = Change{Since: 36}
