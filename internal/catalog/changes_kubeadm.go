package catalog

// Changes in how kubeadm reads its configuration and what it writes.
var (
	// V1beta4IsReleased: v1beta4 is no longer experimental, and v1beta3 is deprecated.
	// https://github.com/kubernetes/kubernetes/blob/v1.31.14/cmd/kubeadm/app/util/config/common.go
	V1beta4IsReleased = Change{Since: 31}
	// V1beta3IsRemoved: kubeadm refuses v1beta3.
	// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/util/config/common.go
	V1beta3IsRemoved = Change{Since: 37}
	// ExtraArgsKeepTheirOrder: kubeadm no longer sorts a component's extraArgs in among its own arguments.
	// https://github.com/kubernetes/kubernetes/blob/v1.36.8/cmd/kubeadm/app/util/arguments.go
	ExtraArgsKeepTheirOrder = Change{Since: 36, Backports: []Backport{{32, 12}, {33, 8}, {34, 4}, {35, 1}}}
	// P384Keys: encryptionAlgorithm takes ECDSA-P384.
	// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/apis/kubeadm/validation/validation.go
	P384Keys = Change{Since: 34}
	// MLDSAKeys: encryptionAlgorithm takes the three sizes of ML-DSA.
	// https://github.com/kubernetes/kubernetes/blob/v1.38.0-rc.0/cmd/kubeadm/app/apis/kubeadm/validation/validation.go
	MLDSAKeys = Change{Since: 38}
	// NarrowTrustMounts: the static pods mount two directories below /etc/pki in place of the whole.
	// https://github.com/kubernetes/kubernetes/blob/v1.31.14/cmd/kubeadm/app/phases/controlplane/volumes.go
	NarrowTrustMounts = Change{Since: 31}
	// NoFlexVolumeMount: the controller manager no longer mounts the directory of volume plugins.
	// https://github.com/kubernetes/kubernetes/blob/v1.36.8/cmd/kubeadm/app/phases/controlplane/volumes.go
	NoFlexVolumeMount = Change{Since: 36}
	// Etcd36Arguments: an etcd of 3.6 or later gets the successors of two experimental flags.
	// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/phases/etcd/local.go
	Etcd36Arguments = Change{Since: 34}
	// OnlyEtcd36Arguments: every etcd gets those successors, whatever its version.
	// https://github.com/kubernetes/kubernetes/blob/v1.36.8/cmd/kubeadm/app/phases/etcd/local.go
	OnlyEtcd36Arguments = Change{Since: 36}
	// CorefileMigratesToImageTag: an upgrade checks the Corefile against dns.imageTag, not against kubeadm's own CoreDNS.
	// https://github.com/kubernetes/kubernetes/blob/v1.38.0-rc.0/cmd/kubeadm/app/phases/upgrade/preflight.go
	CorefileMigratesToImageTag = Change{Since: 38}
	// ResolvConfStaysOnItsNode: init no longer stores the path of its own systemd-resolved in the kubelet's document of all nodes.
	// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/phases/kubelet/config.go
	ResolvConfStaysOnItsNode = Change{Since: 38, Backports: []Backport{{35, 9}, {36, 5}, {37, 1}}}
	// InitUsesLocalEndpoint: init gives admin.conf its rights at this node's API server, not at controlPlaneEndpoint.
	// The patch of 1.34 is the one that came out with those of 1.33 and 1.35.
	// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/phases/kubeconfig/kubeconfig.go
	InitUsesLocalEndpoint = Change{Since: 37, Backports: []Backport{{33, 12}, {34, 8}, {35, 5}, {36, 1}}}
)
