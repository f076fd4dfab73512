package controlplane

import (
	"cmp"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/kubeapiserver/options/admission.go

var admissionPlugin = &rule.Rule{
	ID:       "admission-plugin",
	Severity: finding.Error,
	Summary:  "An admission plugin does not exist in the target release, is both enabled and disabled, or denies everything.",
	Detail:   "The API server exits. kubeadm enables NodeRestriction unless the file gives enable-admission-plugins.",
	Bad:      apiServerArgs + "  - name: enable-admission-plugins\n    value: NodeRestriction,PodSecurityPolicy\n",
	Good:     apiServerArgs + "  - name: enable-admission-plugins\n    value: NodeRestriction,PodSecurity\n",
}

// configuredOnly are the admission plugins that refuse to start with their empty configuration.
var configuredOnly = []string{"EventRateLimit", "ImagePolicyWebhook"}

func (c command) admission() {
	const enable, disable = "enable-admission-plugins", "disable-admission-plugins"
	if c.Given("admission-control") != nil {
		c.conflict("admission-control", enable).Remedy("move its plugins to '%s'", enable)
	}
	if c.firstGiven(enable, disable, "admission-control") == nil {
		return
	}
	enabled, complete := c.members(enable)
	on := map[string]bool{}
	for _, plugin := range enabled {
		on[plugin.text] = true
		complete = c.plugin(plugin) && complete
	}
	for _, plugin := range c.givenMembers("admission-control") {
		c.plugin(plugin)
	}
	disabled := c.givenMembers(disable)
	for _, plugin := range disabled {
		if c.plugin(plugin) && on[plugin.text] {
			c.Report(admissionPlugin, plugin.in, "the admission plugin '%s' is both enabled and disabled", plugin.text).
				Remedy("give '%s' a list without it, or do not disable it", enable)
		}
	}
	if at := find(enabled, "AlwaysDeny"); at != nil {
		c.Report(admissionPlugin, at, "AlwaysDeny refuses even the API server's own first objects").Remedy("remove it")
	}
	for _, name := range configuredOnly {
		c.needs(find(enabled, name), "the admission plugin "+name, "admission-control-config-file")
	}
	if complete && cmp.Or(find(enabled, "NodeRestriction"), find(disabled, "NodeRestriction")) == nil {
		c.Report(replacedDefault, c.Value(enable), "this replaces kubeadm's NodeRestriction, so each kubelet may change other nodes and their pods").
			Remedy("add NodeRestriction to the list")
	}
}

func (c command) plugin(m member) bool {
	if m.text == "PodSecurityPolicy" {
		c.Report(admissionPlugin, m.in, "the admission plugin 'PodSecurityPolicy' was removed in 1.25").Remedy("remove it: PodSecurity is on by default")
		return false
	}
	return c.named(admissionPlugin, m, "admission plugin", catalog.AdmissionPlugins)
}
