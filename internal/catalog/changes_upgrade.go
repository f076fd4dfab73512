package catalog

// Changes in what kubeadm's upgrade needs of a node, and does to it.
var (
	// EveryUpgradeReadsTheNode: a worker's upgrade reads its Node too, and the host's name stands in where kubelet.conf gives none.
	// https://github.com/kubernetes/kubernetes/blob/v1.32.13/cmd/kubeadm/app/util/config/cluster.go
	EveryUpgradeReadsTheNode = Change{Since: 32}

	// UpgradeDetectsTheSocket: with neither the Node's annotation nor the instance file, kubeadm looks for a runtime in place of stopping.
	// https://github.com/kubernetes/kubernetes/blob/v1.35.12/cmd/kubeadm/app/util/config/cluster.go
	UpgradeDetectsTheSocket = Change{Since: 35}

	// UpgradeTakesEmptyFlagsFile: a kubeadm-flags.env without a flag is no error.
	// https://github.com/kubernetes/kubernetes/blob/v1.35.12/cmd/kubeadm/app/phases/kubelet/flags.go
	UpgradeTakesEmptyFlagsFile = Change{Since: 35}

	// UpgradeLeavesPauseFlag: an upgrade no longer removes --pod-infra-container-image from kubeadm-flags.env.
	// https://github.com/kubernetes/kubernetes/blob/v1.36.8/cmd/kubeadm/app/cmd/phases/upgrade/postupgrade.go
	UpgradeLeavesPauseFlag = Change{Since: 36}

	// SocketIsOnlyInTheInstanceFile: kubeadm reads neither the Node's annotation nor kubeadm-flags.env for the runtime's socket.
	// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/phases/upgrade/postupgrade.go
	SocketIsOnlyInTheInstanceFile = Change{Since: 37}
	// UpgradeDropsPauseFlag: an upgrade removes --pod-infra-container-image from kubeadm-flags.env.
	// https://github.com/kubernetes/kubernetes/blob/v1.35.0/cmd/kubeadm/app/cmd/phases/upgrade/postupgrade.go
	UpgradeDropsPauseFlag = Change{Since: 35}
	// EtcdQuorumIsEnough: kubeadm goes on with an upgrade while a minority of etcd's members is away.
	// The patch of 1.34 is the one that came out with those of 1.33 and 1.35.
	// https://github.com/kubernetes/kubernetes/blob/v1.35.12/cmd/kubeadm/app/util/etcd/etcd.go
	EtcdQuorumIsEnough = Change{Since: 37, Backports: []Backport{{33, 12}, {34, 8}, {35, 5}, {36, 1}}}
)
