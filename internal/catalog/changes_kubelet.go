package catalog

// Changes in the kubelet's settings.
var (
	// EnforcementIsASet: enforceNodeAllocatable may repeat no item, and its 'none' needs no cgroupsPerQOS.
	// https://github.com/kubernetes/kubernetes/blob/v1.31.14/pkg/kubelet/apis/config/validation/validation.go
	EnforcementIsASet = Change{Since: 31}
	// TopologyFlagTakesSeveral: --topology-manager-policy-options is split at commas.
	// https://github.com/kubernetes/kubernetes/blob/v1.31.14/cmd/kubelet/app/options/options.go
	TopologyFlagTakesSeveral = Change{Since: 31}
	// CompressibleEnforcement: enforceNodeAllocatable takes the two items that end in -compressible.
	// https://github.com/kubernetes/kubernetes/blob/v1.32.13/pkg/kubelet/apis/config/validation/validation.go
	CompressibleEnforcement = Change{Since: 32}
	// DropInsMergeByField: a drop-in is merged by the names of the file's fields, not of Go's, and defaults are applied afterwards.
	// https://github.com/kubernetes/kubernetes/blob/v1.32.13/cmd/kubelet/app/server.go
	DropInsMergeByField = Change{Since: 32}
	// IDsPerPodCounts: userNamespaces.idsPerPod is applied, and the last range of IDs is left out.
	// https://github.com/kubernetes/kubernetes/blob/v1.35.12/pkg/kubelet/userns/userns_manager.go
	IDsPerPodCounts = Change{Since: 35}
	// GetsubidsIsOptional: the kubelet starts on a host that has a user kubelet and no getsubids. The first patch releases of 1.35 and 1.36 do not.
	// https://github.com/kubernetes/kubernetes/blob/v1.35.12/pkg/kubelet/kubelet_pods.go
	GetsubidsIsOptional = Change{Since: 35}
	// RelaxedVariableNames: a static pod's variable may have any printable name without '='.
	// https://github.com/kubernetes/kubernetes/blob/v1.35.12/pkg/kubelet/config/common.go
	RelaxedVariableNames = Change{Since: 35}
	// MinimumImageAgeIsValidated: imageMinimumGCAge cannot be negative.
	// https://github.com/kubernetes/kubernetes/blob/v1.36.8/pkg/kubelet/apis/config/validation/validation.go
	MinimumImageAgeIsValidated = Change{Since: 36}
	// RequestedCertificateReplacesFiles: with serverTLSBootstrap, tlsCertFile and its key are not opened.
	// https://github.com/kubernetes/kubernetes/blob/v1.36.8/pkg/kubelet/kubelet.go
	RequestedCertificateReplacesFiles = Change{Since: 36}
	// ShortPreloadedImageNames: a preloaded image need not be named with its registry.
	// https://github.com/kubernetes/kubernetes/blob/v1.36.8/pkg/kubelet/images/pullmanager/image_pull_policies.go
	ShortPreloadedImageNames = Change{Since: 36}
	// ThrottlingNeedsMemoryQoS: a memoryThrottlingFactor other than the former default needs the gate MemoryQoS.
	// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/kubelet/apis/config/validation/validation.go
	ThrottlingNeedsMemoryQoS = Change{Since: 37}
	// MoreNamespacedSysctls: kernel.domainname and user.* can be allowed.
	// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/component-helpers/node/util/sysctl/namespace.go
	MoreNamespacedSysctls = Change{Since: 37}
	// ReservedHugePages: kubeReserved and systemReserved take huge pages.
	// https://github.com/kubernetes/kubernetes/blob/v1.38.0-rc.0/cmd/kubelet/app/server.go
	ReservedHugePages = Change{Since: 38}
	// CPUCheckpointHasPods: cpu_manager_state has a further field, and so another checksum.
	// https://github.com/kubernetes/kubernetes/blob/v1.36.8/pkg/kubelet/cm/cpumanager/state/checkpoint.go
	CPUCheckpointHasPods = Change{Since: 36}
)
