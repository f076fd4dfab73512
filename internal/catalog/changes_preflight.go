package catalog

// Changes in kubeadm's own preflight checks.
var (
	// CrictlIsOptional: a missing crictl is only a warning.
	// https://github.com/kubernetes/kubernetes/blob/v1.31.14/cmd/kubeadm/app/preflight/checks_linux.go
	CrictlIsOptional = Change{Since: 31}
	// NoCrictl: crictl is not looked for.
	// https://github.com/kubernetes/kubernetes/blob/v1.32.13/cmd/kubeadm/app/preflight/checks_linux.go
	NoCrictl = Change{Since: 32}
	// NoConntrack: conntrack is looked for only on an init of an older release.
	// https://github.com/kubernetes/kubernetes/blob/v1.32.13/cmd/kubeadm/app/preflight/checks_linux.go
	NoConntrack = Change{Since: 32}
	// NoSocat: socat and ebtables are not looked for.
	// https://github.com/kubernetes/kubernetes/blob/v1.32.13/cmd/kubeadm/app/preflight/checks_linux.go
	NoSocat = Change{Since: 32, Backports: []Backport{{30, 6}, {31, 2}}}
	// FewerPrograms: cp and losetup are looked for in place of ip, iptables, nsenter, ethtool, tc and touch.
	// https://github.com/kubernetes/kubernetes/blob/v1.33.13/cmd/kubeadm/app/preflight/checks_linux.go
	FewerPrograms = Change{Since: 33}
	// GetentIsWanted: a missing getent is a warning.
	// https://github.com/kubernetes/kubernetes/blob/v1.38.0-rc.0/cmd/kubeadm/app/preflight/checks_linux.go
	GetentIsWanted = Change{Since: 38}
	// Kernel419: the kernel has to be 4.19, CGROUP_BPF is needed, the freezer of cgroup v2 is probed, and cgroup v1 gets a warning.
	// https://github.com/kubernetes/kubernetes/blob/v1.32.13/go.mod
	// https://github.com/kubernetes/system-validators/blob/v1.9.2/validators/types_unix.go
	Kernel419 = Change{Since: 32}
	// UpgradesVerifySystem: SystemVerification runs before an upgrade too.
	// https://github.com/kubernetes/kubernetes/blob/v1.33.13/cmd/kubeadm/app/preflight/checks.go
	UpgradesVerifySystem = Change{Since: 33}
	// LongTermKernels: a kernel outside the long-term series gets a warning and none an error, and uname is not run.
	// https://github.com/kubernetes/kubernetes/blob/v1.34.4/go.mod
	// https://github.com/kubernetes/system-validators/blob/v1.10.2/validators/types_unix.go
	LongTermKernels = Change{Since: 34}
	// NoFixedCgroupOptions: the kernel's options for cgroup controllers are no longer needed on every host.
	// https://github.com/kubernetes/kubernetes/blob/v1.35.12/go.mod
	// https://github.com/kubernetes/system-validators/blob/v1.10.2/validators/types_unix.go
	NoFixedCgroupOptions = Change{Since: 35, Backports: []Backport{{32, 10}, {33, 6}, {34, 2}}}
	// CgroupV1IsRefused: cgroup v1 is an error for a kubelet that is as new, so its version is read, and the kernel's options follow the cgroup
	// version.
	// https://github.com/kubernetes/kubernetes/blob/v1.35.12/cmd/kubeadm/app/preflight/checks.go
	// https://github.com/kubernetes/system-validators/blob/v1.12.1/validators/cgroup_validator_linux.go
	CgroupV1IsRefused = Change{Since: 35}
	// ExternalEtcd35: an external etcd has to be 3.5.11 or later.
	// https://github.com/kubernetes/kubernetes/blob/v1.31.14/cmd/kubeadm/app/constants/constants.go
	ExternalEtcd35 = Change{Since: 31}
	// ExternalEtcd3524: it has to be 3.5.24 or later.
	// https://github.com/kubernetes/kubernetes/blob/v1.35.12/cmd/kubeadm/app/constants/constants.go
	ExternalEtcd3524 = Change{Since: 35, Backports: []Backport{{31, 14}, {32, 10}, {33, 6}, {34, 2}}}
	// UpgradeNodeReadsIgnoreList: `upgrade node` takes ignorePreflightErrors from its own file.
	// https://github.com/kubernetes/kubernetes/blob/v1.31.14/cmd/kubeadm/app/cmd/upgrade/node.go
	UpgradeNodeReadsIgnoreList = Change{Since: 31}
	// LowerCaseServiceName: the check Service-Kubelet is printed as Service-kubelet.
	// https://github.com/kubernetes/kubernetes/blob/v1.35.12/cmd/kubeadm/app/preflight/checks.go
	LowerCaseServiceName = Change{Since: 35}
	// RuntimeVersionIsChecked: the check ContainerRuntimeVersion is new.
	// https://github.com/kubernetes/kubernetes/blob/v1.35.12/cmd/kubeadm/app/preflight/checks.go
	RuntimeVersionIsChecked = Change{Since: 35}
	// PortsAreTriedOnTheirAddress: a control plane's ports are tried on the address that they will be bound to, not on all.
	// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/preflight/checks.go
	PortsAreTriedOnTheirAddress = Change{Since: 37}
)
