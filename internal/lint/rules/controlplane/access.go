package controlplane

import (
	"cmp"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/kubeapiserver/options/authorization.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/kubeapiserver/options/admission.go

var authorizationMode = &rule.Rule{
	ID:       "authorization-mode",
	Severity: finding.Error,
	Summary:  "An authorization mode is unknown or given twice.",
	Detail:   "kubeadm says that it ignores an unknown mode, but it passes the argument on as written, and the API server exits.",
	Bad:      apiServerArgs + "  - name: authorization-mode\n    value: Node,Rbac\n",
	Good:     apiServerArgs + "  - name: authorization-mode\n    value: Node,RBAC\n",
}

var admissionPlugin = &rule.Rule{
	ID:       "admission-plugin",
	Severity: finding.Error,
	Summary:  "An admission plugin does not exist in the target release, is both enabled and disabled, or denies everything.",
	Detail:   "The API server exits. kubeadm enables NodeRestriction unless the file gives enable-admission-plugins.",
	Bad:      apiServerArgs + "  - name: enable-admission-plugins\n    value: NodeRestriction,PodSecurityPolicy\n",
	Good:     apiServerArgs + "  - name: enable-admission-plugins\n    value: NodeRestriction,PodSecurity\n",
}

func (c command) authorization() {
	if c.filled("authorization-config") != nil {
		c.needsGate("authorization-config", "StructuredAuthorizationConfiguration")
		for _, flag := range []string{
			"authorization-mode", "authorization-webhook-config-file", "authorization-webhook-version",
			"authorization-webhook-cache-authorized-ttl", "authorization-webhook-cache-unauthorized-ttl",
		} {
			if c.Given(flag) != nil {
				c.conflict(flag, "authorization-config").Remedy("remove '%s', and say it in that file", flag)
			} else if c.Has(flag) {
				c.conflict("authorization-config", flag).Remedy("write the name with hyphens, so that kubeadm leaves its own modes out")
			}
		}
		return
	}
	modes, complete := c.members("authorization-mode")
	seen := map[string]bool{}
	for _, mode := range modes {
		if seen[mode.text] {
			c.Report(authorizationMode, mode.in, "the authorization mode %s is given twice", words.Quote(mode.text)).Remedy("keep one of them")
		}
		seen[mode.text] = true
		complete = c.named(authorizationMode, mode, "authorization mode", catalog.AuthorizationModes) && complete
	}
	if !complete || c.Value("authorization-config").Broken {
		return
	}
	for _, pair := range [][2]string{{"ABAC", "authorization-policy-file"}, {"Webhook", "authorization-webhook-config-file"}} {
		mode, flag := pair[0], pair[1]
		c.needs(find(modes, mode), "the mode "+mode, flag)
		if n := c.filled(flag); n != nil && !seen[mode] {
			c.Report(missingFlag, n, "'%s' needs the authorization mode %s", flag, mode).
				Remedy("set 'authorization-mode' to Node,RBAC,%s", mode).Unless(c.Patched())
		}
	}
	if seen["Webhook"] {
		c.choice("authorization-webhook-version", "v1", "v1beta1")
	}
	switch at := c.firstGiven("authorization-mode", "authorization-config"); {
	case at == nil || seen["AlwaysAllow"]:
	case len(modes) == 0:
		c.Report(replacedDefault, at, "with no authorization mode, the API server allows every request").Remedy("remove the empty argument to get Node,RBAC")
	case !seen["Node"] || !seen["RBAC"]:
		// A webhook or a policy file may grant the same rights.
		c.Report(replacedDefault, at, "this replaces kubeadm's modes Node and RBAC, without which its nodes and components are forbidden").
			Remedy("keep both in the list").Fail().Unless(c.Patched()).WarnIf(seen["Webhook"] || seen["ABAC"])
	}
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
