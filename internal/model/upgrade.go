package model

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
)

// KubeletInstancePath is the file of one node's own settings, which kubeadm lays over the kubelet's document.
const KubeletInstancePath = "/var/lib/kubelet/instance-config.yaml"

// UsesInstanceFile reports whether kubeadm keeps the runtime's socket in the instance file, and not in a flag and the Node's annotation.
func (v *View) UsesInstanceFile() bool {
	gates := NewGates(catalog.Kubeadm, v.Kubeadm, v.Cluster.Get("featureGates"), nil)
	return catalog.SocketIsOnlyInTheInstanceFile.In(v.Kubeadm) || gates.Enabled("NodeLocalCRISocket")
}

// UpgradeCleansFlagsFile reports whether the upgrade of a kubeadm ends by taking a retired flag out of kubeadm-flags.env.
func UpgradeCleansFlagsFile(kubeadm catalog.Release) bool {
	return catalog.UpgradeDropsPauseFlag.In(kubeadm) && !catalog.UpgradeLeavesPauseFlag.In(kubeadm)
}
