package network

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

var hostname = &check.Check{
	Name: "Hostname", Severity: finding.Warning,
	Summary: "The node's name is well-formed, and resolves to an address.",
	Remedy:  "add the name to /etc/hosts or DNS, or set nodeRegistration.name",
	When:    check.InitOrJoin,
	Needs:   []check.Need{facts.Lookup},
	Judge:   judgeHostname,
}

func judgeHostname(h *check.Host) {
	node, _ := h.NodeName()
	if !expect.IsLabelKey(node) {
		h.Warn("the node name %s needs to be at most 63 letters, digits, '-', '_' and '.'", words.Quote(node)).
			Remedy("change the hostname, or set nodeRegistration.name")
	}
	if addresses, err := facts.Lookup.Get(h, node); err != nil {
		h.Warn("the node name %s does not resolve: %v", words.Quote(node), err)
	} else {
		h.Pass("%s resolves to %s", node, strings.Join(addresses, ", "))
	}
}
