package catalog

// The stages of the options of the kubelet's CPU and topology managers.
var (
	// AcrossCoresIsAlpha: distribute-cpus-across-cores is new.
	// https://github.com/kubernetes/kubernetes/blob/v1.31.14/pkg/kubelet/cm/cpumanager/policy_options.go
	AcrossCoresIsAlpha = Change{Since: 31}
	// StrictReservationIsAlpha: strict-cpu-reservation is new.
	// https://github.com/kubernetes/kubernetes/blob/v1.32.13/pkg/kubelet/cm/cpumanager/policy_options.go
	StrictReservationIsAlpha = Change{Since: 32}
	// UncoreCacheIsAlpha: prefer-align-cpus-by-uncorecache is new.
	// https://github.com/kubernetes/kubernetes/blob/v1.32.13/pkg/kubelet/cm/cpumanager/policy_options.go
	UncoreCacheIsAlpha = Change{Since: 32}
	// AcrossNUMAIsBeta: distribute-cpus-across-numa needs only the gate for beta options.
	// https://github.com/kubernetes/kubernetes/blob/v1.33.13/pkg/kubelet/cm/cpumanager/policy_options.go
	AcrossNUMAIsBeta = Change{Since: 33}
	// StrictReservationIsBeta: so does strict-cpu-reservation.
	// https://github.com/kubernetes/kubernetes/blob/v1.33.13/pkg/kubelet/cm/cpumanager/policy_options.go
	StrictReservationIsBeta = Change{Since: 33}
	// UncoreCacheIsBeta: so does prefer-align-cpus-by-uncorecache.
	// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubelet/cm/cpumanager/policy_options.go
	UncoreCacheIsBeta = Change{Since: 34}
	// FullCoresIsStable: full-pcpus-only needs no gate.
	// https://github.com/kubernetes/kubernetes/blob/v1.33.13/pkg/kubelet/cm/cpumanager/policy_options.go
	FullCoresIsStable = Change{Since: 33}
	// StrictReservationIsStable: nor does strict-cpu-reservation.
	// https://github.com/kubernetes/kubernetes/blob/v1.35.12/pkg/kubelet/cm/cpumanager/policy_options.go
	StrictReservationIsStable = Change{Since: 35}
	// UncoreCacheIsStable: nor does prefer-align-cpus-by-uncorecache.
	// https://github.com/kubernetes/kubernetes/blob/v1.36.8/pkg/kubelet/cm/cpumanager/policy_options.go
	UncoreCacheIsStable = Change{Since: 36}
	// MaxNUMANodesIsBeta: max-allowable-numa-nodes is new, and needs only the gate for beta options.
	// https://github.com/kubernetes/kubernetes/blob/v1.31.14/pkg/kubelet/cm/topologymanager/policy_options.go
	MaxNUMANodesIsBeta = Change{Since: 31}
	// ClosestNUMAIsStable: prefer-closest-numa-nodes needs no gate.
	// https://github.com/kubernetes/kubernetes/blob/v1.32.13/pkg/kubelet/cm/topologymanager/policy_options.go
	ClosestNUMAIsStable = Change{Since: 32}
	// MaxNUMANodesIsStable: nor does max-allowable-numa-nodes.
	// https://github.com/kubernetes/kubernetes/blob/v1.35.12/pkg/kubelet/cm/topologymanager/policy_options.go
	MaxNUMANodesIsStable = Change{Since: 35}
	// NUMAStrategyIsAlpha: numa-allocation-strategy and numa-score-weights are new.
	// https://github.com/kubernetes/kubernetes/blob/v1.38.0-rc.0/pkg/kubelet/cm/topologymanager/policy_options.go
	NUMAStrategyIsAlpha = Change{Since: 38}
)
