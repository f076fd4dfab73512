package admission

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/plugin/pkg/admission/eventratelimit/apis/eventratelimit/validation/validation.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/plugin/pkg/admission/imagepolicy/config.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/apiserver/pkg/admission/plugin/resourcequota/apis/resourcequota/validation/validation.go

const limitExample = "apiVersion: eventratelimit.admission.k8s.io/v1alpha1\nkind: Configuration\nlimits:\n  - type: Server\n    qps: 50\n"

var pluginSetting = &rule.Rule{
	ID:       "admission-setting",
	Severity: finding.Error,
	Summary:  "An admission plugin refuses a value of its configuration.",
	Detail:   "The API server then does not start. With a faulty default selector for PodNodeSelector it starts, and refuses pods.",
	Bad:      limitExample,
	Good:     limitExample + "    burst: 100\n",
}

// plugin is an admission plugin that takes a configuration.
type plugin struct {
	name  string
	kinds []string
	// group tells its input.PluginKind from that of the others.
	group    string
	check    func(*rule.Pass, *yamldoc.Node)
	required bool
}

var plugins = []plugin{
	{name: "EventRateLimit", kinds: []string{input.PluginKind}, group: "eventratelimit.", check: checkEventRates, required: true},
	{name: "ImagePolicyWebhook", kinds: []string{input.ImagePolicyKind}, check: checkImagePolicy, required: true},
	{name: "MutatingAdmissionPolicy", kinds: []string{input.MutatingPolicyKind}, check: checkManifests},
	{name: "MutatingAdmissionWebhook", kinds: []string{input.WebhookKind, input.OldWebhookKind}, check: checkWebhook},
	{name: "PodNodeSelector", kinds: []string{input.NodeSelectorKind}, check: checkNodeSelectors},
	{name: "PodSecurity", kinds: []string{input.PodSecurityKind}, check: checkPodSecurity},
	{name: "PodTolerationRestriction", kinds: []string{input.PluginKind}, group: "podtolerationrestriction.", check: checkTolerations},
	{name: "ResourceQuota", kinds: []string{input.QuotaKind, input.PluginKind}, group: "resourcequota.", check: checkQuota},
	{name: "ValidatingAdmissionPolicy", kinds: []string{input.ValidatingPolicyKind}, check: checkManifests},
	{name: "ValidatingAdmissionWebhook", kinds: []string{input.WebhookKind, input.OldWebhookKind}, check: checkValidatingWebhook},
}

func (pl plugin) reads(kind, apiVersion string) bool {
	return slices.Contains(pl.kinds, kind) && (kind != input.PluginKind || strings.HasPrefix(apiVersion, pl.group))
}

// versions lists what the plugin reads in a release.
func (pl plugin) versions(release catalog.Release) []catalog.Kind {
	var all []catalog.Kind
	for _, name := range pl.kinds {
		for _, kind := range catalog.KindsNamed(name) {
			if kind.In.Has(release) && pl.reads(name, kind.APIVersion) {
				all = append(all, kind)
			}
		}
	}
	return all
}

func checkEventRates(p *rule.Pass, top *yamldoc.Node) {
	expect.Value(p, pluginSetting, top.Get("limits"), "at least one limit")
	for _, limit := range top.Get("limits").Items() {
		kind := limit.Get("type")
		if expect.Choice(p, pluginSetting, kind, "Server", "Namespace", "User", "SourceAndObject") && kind.Str() != "Server" {
			expect.AtLeast(p, pluginSetting, limit.Get("cacheSize"), 0)
		}
		for _, rate := range []*yamldoc.Node{limit.Get("qps"), limit.Get("burst")} {
			expect.Value(p, pluginSetting, rate, "1 or more")
			expect.AtLeast(p, pluginSetting, rate, 1)
		}
	}
}

func checkImagePolicy(p *rule.Pass, top *yamldoc.Node) {
	policy := top.Get("imagePolicy")
	expect.Value(p, pluginSetting, policy.Get("kubeConfigFile"), "the path of the webhook's kubeconfig under imagePolicy")
	// In these three, 0 is the default and -1 is off.
	const mostSeconds, mostMilliseconds = 30 * 60, 5 * 60 * 1000
	expect.Between(p, pluginSetting, policy.Get("allowTTL"), -1, mostSeconds)
	expect.Between(p, pluginSetting, policy.Get("denyTTL"), -1, mostSeconds)
	expect.Between(p, pluginSetting, policy.Get("retryBackoff"), -1, mostMilliseconds)
}

func checkWebhook(p *rule.Pass, top *yamldoc.Node) {
	if !catalog.WebhookKubeconfigIsOptional.In(p.Release) {
		expect.Value(p, pluginSetting, top.Get("kubeConfigFile"), "the path of the webhooks' kubeconfig")
	}
	expect.AbsolutePath(p, pluginSetting, top.Get("kubeConfigFile"))
	checkManifests(p, top)
	if order := top.Get("staticOrder"); expect.OneOf(p, pluginSetting, order, "", "StaticFirst", "StaticLast", "ByName") && order.Str() != "" {
		expect.Value(p, pluginSetting, top.Get("staticManifestsDir"), "the directory that staticOrder applies to")
	}
}

// checkValidatingWebhook is reached only inline: a file of its own does not say which of the two plugins reads it.
func checkValidatingWebhook(p *rule.Pass, top *yamldoc.Node) {
	expect.OneOf(p, pluginSetting, top.Get("staticOrder"), "", "StaticFirst")
	checkWebhook(p, top)
}

func checkManifests(p *rule.Pass, top *yamldoc.Node) {
	if dir := top.Get("staticManifestsDir"); dir.Str() != "" {
		expect.AbsolutePath(p, pluginSetting, dir)
		expect.Gate(p, dir, catalog.APIServer, "ManifestBasedAdmissionControlConfig")
	}
}

func checkNodeSelectors(p *rule.Pass, top *yamldoc.Node) {
	for _, selector := range top.Get("podNodeSelectorPluginConfig").Entries() {
		if selector.Str() == "" {
			continue
		}
		for pair := range strings.SplitSeq(selector.Str(), ",") {
			key, value, hasValue := strings.Cut(pair, "=")
			if !hasValue || !expect.IsLabelKey(strings.TrimSpace(key)) || !expect.IsLabelValue(strings.TrimSpace(value)) {
				p.Report(pluginSetting, selector, "%s is not a label with a value, so the pods that it applies to are refused", words.Quote(pair)).
					Remedy("write key=value, with commas between several")
				break
			}
		}
	}
}

func checkTolerations(p *rule.Pass, top *yamldoc.Node) {
	expect.Tolerations(p, pluginSetting, top.Get("default"), false)
	expect.Tolerations(p, pluginSetting, top.Get("whitelist"), false)
}

func checkQuota(p *rule.Pass, top *yamldoc.Node) {
	for _, limited := range top.Get("limitedResources").Items() {
		expect.Value(p, pluginSetting, limited.Get("resource"), "the resource to limit, such as pods")
	}
}
