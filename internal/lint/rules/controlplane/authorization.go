package controlplane

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/kubeapiserver/options/authorization.go

var authorizationMode = &rule.Rule{
	ID:       "authorization-mode",
	Severity: finding.Error,
	Summary:  "An authorization mode is unknown or given twice.",
	Detail:   "kubeadm says that it ignores an unknown mode, but it passes the argument on as written, and the API server exits.",
	Bad:      apiServerArgs + "  - name: authorization-mode\n    value: Node,Rbac\n",
	Good:     apiServerArgs + "  - name: authorization-mode\n    value: Node,RBAC\n",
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
