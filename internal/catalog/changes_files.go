package catalog

// Changes in how the API server, the scheduler and the kubelet read the files that their flags name.
var (
	// StrictEncryptionFile: an EncryptionConfiguration may have no unknown or repeated field.
	// https://github.com/kubernetes/kubernetes/blob/v1.31.14/staging/src/k8s.io/apiserver/pkg/server/options/encryptionconfig/config.go
	StrictEncryptionFile = Change{Since: 31}
	// StrictAdmissionFile: nor may an AdmissionConfiguration.
	// https://github.com/kubernetes/kubernetes/blob/v1.32.13/staging/src/k8s.io/apiserver/pkg/admission/config.go
	StrictAdmissionFile = Change{Since: 32}
	// StrictEgressFile: nor may an EgressSelectorConfiguration, whose letter case now counts too.
	// https://github.com/kubernetes/kubernetes/blob/v1.32.13/staging/src/k8s.io/apiserver/pkg/server/egressselector/config.go
	StrictEgressFile = Change{Since: 32}
	// StrictTracingFile: nor may a TracingConfiguration.
	// https://github.com/kubernetes/kubernetes/blob/v1.32.13/staging/src/k8s.io/apiserver/pkg/server/options/tracing.go
	StrictTracingFile = Change{Since: 32}
	// StrictQuotaFile: nor may a ResourceQuotaConfiguration.
	// https://github.com/kubernetes/kubernetes/blob/v1.32.13/staging/src/k8s.io/apiserver/pkg/admission/plugin/resourcequota/config.go
	StrictQuotaFile = Change{Since: 32}
	// StrictCredentialProviderFile: nor may a CredentialProviderConfig.
	// https://github.com/kubernetes/kubernetes/blob/v1.32.13/pkg/credentialprovider/plugin/plugin.go
	StrictCredentialProviderFile = Change{Since: 32}
	// StrictWebhookFile: nor may a WebhookAdmissionConfiguration.
	// https://github.com/kubernetes/kubernetes/blob/v1.36.8/staging/src/k8s.io/apiserver/pkg/admission/plugin/webhook/config/kubeconfig.go
	StrictWebhookFile = Change{Since: 36}
	// WebhookKubeconfigIsOptional: that file may name a directory of manifests and no kubeconfig.
	// https://github.com/kubernetes/kubernetes/blob/v1.36.8/staging/src/k8s.io/apiserver/pkg/admission/plugin/webhook/config/kubeconfig.go
	WebhookKubeconfigIsOptional = Change{Since: 36}
	// ReservedExtraKeys: a claim cannot be mapped to an extra key below k8s.io or kubernetes.io.
	// https://github.com/kubernetes/kubernetes/blob/v1.32.13/staging/src/k8s.io/apiserver/pkg/apis/apiserver/validation/validation.go
	ReservedExtraKeys = Change{Since: 32}
	// AuditGroupWildcard: an audit rule takes '*' for every API group.
	// https://github.com/kubernetes/kubernetes/blob/v1.36.8/staging/src/k8s.io/apiserver/pkg/apis/audit/validation/validation.go
	AuditGroupWildcard = Change{Since: 36}
	// TokenCacheTypeIsRequired: a credential provider's tokenAttributes need a cacheType.
	// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/credentialprovider/plugin/config.go
	TokenCacheTypeIsRequired = Change{Since: 34}
	// StorageCapacityScoringGate: VolumeBinding's shape needs this gate in place of VolumeCapacityPriority.
	// https://github.com/kubernetes/kubernetes/blob/v1.33.13/pkg/scheduler/apis/config/validation/validation_pluginargs.go
	StorageCapacityScoringGate = Change{Since: 33}
	// RatioNeedsItsStrategy: requestedToCapacityRatio is refused beside another type of scoring.
	// https://github.com/kubernetes/kubernetes/blob/v1.36.8/pkg/scheduler/apis/config/validation/validation_pluginargs.go
	RatioNeedsItsStrategy = Change{Since: 36}
	// JSONFallsBackToYAML: the plugins ImagePolicyWebhook and PodNodeSelector try YAML on a file that begins with '{' and is not JSON.
	// https://github.com/kubernetes/kubernetes/blob/v1.33.13/staging/src/k8s.io/apimachinery/pkg/util/yaml/decoder.go
	JSONFallsBackToYAML = Change{Since: 33}
)
