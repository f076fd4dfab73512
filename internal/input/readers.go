package input

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
)

// The kinds that the control plane and the kubelet read from files of their own.
const (
	AdmissionKind          = "AdmissionConfiguration"
	AuditPolicyKind        = "Policy"
	AuthenticationKind     = "AuthenticationConfiguration"
	AuthorizationKind      = "AuthorizationConfiguration"
	CredentialProviderKind = "CredentialProviderConfig"
	EgressKind             = "EgressSelectorConfiguration"
	EncryptionKind         = "EncryptionConfiguration"
	OldEncryptionKind      = "EncryptionConfig"
	SchedulerKind          = "KubeSchedulerConfiguration"
	TracingKind            = "TracingConfiguration"
)

// The kinds that admission plugins read, inline or from a file.
const (
	MutatingPolicyKind   = "MutatingAdmissionPolicyConfiguration"
	OldWebhookKind       = "WebhookAdmission"
	PodSecurityKind      = "PodSecurityConfiguration"
	QuotaKind            = "ResourceQuotaConfiguration"
	ValidatingPolicyKind = "ValidatingAdmissionPolicyConfiguration"
	WebhookKind          = "WebhookAdmissionConfiguration"
	// PluginKind serves several plugins, each in an API group of its own.
	PluginKind = "Configuration"

	// These two name no kind in their text, so they go by their plugin's name.
	ImagePolicyKind  = "ImagePolicyWebhook"
	NodeSelectorKind = "PodNodeSelector"
)

// KubeletType is the catalog's type of a KubeletConfiguration.
const KubeletType catalog.Type = "kubelet/v1beta1.KubeletConfiguration"

// Reader is a program's way of decoding a kind of file.
type Reader struct {
	Program catalog.Component
	// Lenient readers ignore unknown fields and take the last of two equal keys. The others refuse both.
	Lenient bool
	// Loose readers match field names in any letter case, and take a number or a boolean for a string.
	Loose  bool
	Parser Parser
}

// KubeadmReader is how kubeadm reads its own file.
var KubeadmReader = Reader{Program: catalog.Kubeadm, Parser: YAMLAndJSON}

// reading is how a kind is read through the releases.
type reading struct {
	kind    string
	program catalog.Component
	// The changes after which the reader is no longer lenient, and no longer loose. With nil it never was.
	strictFrom, exactFrom *catalog.Change
}

// readings says who reads each kind when it is a file of its own. Upstream chooses its decoders in code that no probe reaches.
var readings = []reading{
	{kind: InitKind, program: catalog.Kubeadm},
	{kind: ClusterKind, program: catalog.Kubeadm},
	{kind: JoinKind, program: catalog.Kubeadm},
	{kind: ResetKind, program: catalog.Kubeadm},
	{kind: UpgradeKind, program: catalog.Kubeadm},
	{kind: KubeletKind, program: catalog.Kubelet, strictFrom: &catalog.Never},
	{kind: CredentialProviderKind, program: catalog.Kubelet, strictFrom: &catalog.StrictCredentialProviderFile},
	{kind: ProxyKind, program: catalog.Proxy, strictFrom: &catalog.Never},
	{kind: SchedulerKind, program: catalog.Scheduler},
	{kind: AdmissionKind, program: catalog.APIServer, strictFrom: &catalog.StrictAdmissionFile},
	{kind: AuditPolicyKind, program: catalog.APIServer, strictFrom: &catalog.Never},
	{kind: AuthenticationKind, program: catalog.APIServer},
	{kind: AuthorizationKind, program: catalog.APIServer},
	{kind: EgressKind, program: catalog.APIServer, strictFrom: &catalog.StrictEgressFile, exactFrom: &catalog.StrictEgressFile},
	{kind: EncryptionKind, program: catalog.APIServer, strictFrom: &catalog.StrictEncryptionFile},
	{kind: OldEncryptionKind, program: catalog.APIServer, strictFrom: &catalog.StrictEncryptionFile},
	{kind: TracingKind, program: catalog.APIServer, strictFrom: &catalog.StrictTracingFile},
	{kind: MutatingPolicyKind, program: catalog.APIServer},
	{kind: ValidatingPolicyKind, program: catalog.APIServer},
	{kind: OldWebhookKind, program: catalog.APIServer, strictFrom: &catalog.StrictWebhookFile},
	{kind: WebhookKind, program: catalog.APIServer, strictFrom: &catalog.StrictWebhookFile},
	{kind: PodSecurityKind, program: catalog.APIServer},
	{kind: QuotaKind, program: catalog.APIServer, strictFrom: &catalog.StrictQuotaFile},
	{kind: PluginKind, program: catalog.APIServer, strictFrom: &catalog.Never},
	{kind: ImagePolicyKind, program: catalog.APIServer, strictFrom: &catalog.Never, exactFrom: &catalog.Never},
	{kind: NodeSelectorKind, program: catalog.APIServer, strictFrom: &catalog.Never, exactFrom: &catalog.Never},
}

// ReaderOf returns the reader of a kind that is linted, as it is in the newest release.
func ReaderOf(kind string) (Reader, bool) { return ReaderIn(kind, "", catalog.Known().Last()) }

// ReaderIn returns the reader that a release has for a kind that is linted.
func ReaderIn(kind, apiVersion string, release catalog.Release) (Reader, bool) {
	if kind == PluginKind && strings.HasPrefix(apiVersion, "resourcequota.") {
		kind = QuotaKind
	}
	lacks := func(change *catalog.Change) bool { return change != nil && !change.In(release) }
	for _, r := range readings {
		if r.kind == kind {
			reader := Reader{Program: r.program, Lenient: lacks(r.strictFrom), Loose: lacks(r.exactFrom)}
			reader.Parser = parserOf(kind, reader, release)
			return reader, true
		}
	}
	return Reader{}, false
}

// FileKinds lists the kinds that are linted, and that a file can name.
func FileKinds() []string {
	var kinds []string
	for _, r := range readings {
		if r.kind != ImagePolicyKind && r.kind != NodeSelectorKind {
			kinds = append(kinds, r.kind)
		}
	}
	slices.Sort(kinds)
	return kinds
}
