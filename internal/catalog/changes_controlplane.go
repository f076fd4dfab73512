package catalog

// Changes in the flags of the API server and the controller manager.
var (
	// RunOptionsAreValidated: the API server checks its limits, timeouts, origins and transport security.
	// https://github.com/kubernetes/kubernetes/blob/v1.31.14/pkg/controlplane/apiserver/options/validation.go
	// https://github.com/kubernetes/kubernetes/blob/v1.31.14/staging/src/k8s.io/apiserver/pkg/server/options/server_run_options.go
	RunOptionsAreValidated = Change{Since: 31}
	// ServiceAllocatorWritesBoth: the old allocator, with its limit on a range's size, runs beside the new one until DisableAllocatorDualWrite is
	// on.
	// https://github.com/kubernetes/kubernetes/blob/v1.31.14/cmd/kube-apiserver/app/options/validation.go
	ServiceAllocatorWritesBoth = Change{Since: 31}
	// PeerProxyStandsAlone: UnknownVersionInteroperabilityProxy no longer needs StorageVersionAPI.
	// https://github.com/kubernetes/kubernetes/blob/v1.33.13/pkg/controlplane/apiserver/options/validation.go
	PeerProxyStandsAlone = Change{Since: 33}
	// EtcdOverridesAreParsed: an empty server in etcd-servers-overrides is refused.
	// https://github.com/kubernetes/kubernetes/blob/v1.34.4/staging/src/k8s.io/apiserver/pkg/server/options/etcd.go
	EtcdOverridesAreParsed = Change{Since: 34}
	// SigningEndpointTakesAnyPath: the path of the external signer's socket need not be absolute.
	// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/controlplane/apiserver/options/validation.go
	SigningEndpointTakesAnyPath = Change{Since: 34}
	// AllocatorTypeIsValidated: cidr-allocator-type is checked even where no ranges are allocated.
	// https://github.com/kubernetes/kubernetes/blob/v1.32.13/cmd/kube-controller-manager/app/options/options.go
	AllocatorTypeIsValidated = Change{Since: 32}
	// NoCloudVolumePlugin: external-cloud-volume-plugin is no longer read.
	// https://github.com/kubernetes/kubernetes/blob/v1.32.13/cmd/kube-controller-manager/app/controllermanager.go
	NoCloudVolumePlugin = Change{Since: 32}
	// LeaderMigrationExits: the controller manager ends once it has started the migrated controllers, of which there are none.
	// https://github.com/kubernetes/kubernetes/blob/v1.36.8/cmd/kube-controller-manager/app/controllermanager.go
	LeaderMigrationExits = Change{Since: 36}
)
