package catalog

// Changes that several components share.
var (
	// NoBuiltInCloud: gce, the last cloud provider to be built in, is gone.
	// https://github.com/kubernetes/kubernetes/blob/v1.30.14/pkg/cloudprovider/providers/providers.go
	NoBuiltInCloud = Change{Since: 31}
	// EmptyTracingEndpoint: a newer gRPC exporter lets a component start with an empty tracing endpoint.
	// https://github.com/kubernetes/kubernetes/blob/v1.31.14/go.mod
	EmptyTracingEndpoint = Change{Since: 31}
	// VersionEmulation: this is the oldest release that a component can emulate.
	// https://github.com/kubernetes/kubernetes/blob/v1.31.14/staging/src/k8s.io/apiserver/pkg/util/version/version.go
	VersionEmulation = Change{Since: 31}
	// EmptyIPFlag: pflag 1.0.6 takes an empty value for an IP address as none.
	// https://github.com/kubernetes/kubernetes/blob/v1.34.4/go.mod
	EmptyIPFlag = Change{Since: 34}
	// MetricsFlagsAreValidated: the flags for metrics are validated as a whole, and the manifest of labels is read at start-up.
	// https://github.com/kubernetes/kubernetes/blob/v1.36.8/staging/src/k8s.io/component-base/metrics/options.go
	MetricsFlagsAreValidated = Change{Since: 36}
	// PureMLKEMCurve: the components are built with Go 1.27, which has the key exchange MLKEM1024.
	// https://github.com/kubernetes/kubernetes/blob/v1.38.0-rc.0/.go-version
	PureMLKEMCurve = Change{Since: 38}
)
