package network

import (
	"net/netip"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var rangeProxies = &check.Check{
	Name: "HTTPProxyCIDR", Severity: finding.Warning,
	Summary: "Services and pods are not reached through a proxy.",
	Remedy:  "add the range to NO_PROXY",
	When:    check.ControlPlaneSetUp,
	Needs:   []check.Need{facts.Proxy},
	Judge:   judgeRangeProxies,
}

func judgeRangeProxies(h *check.Host) {
	for _, prefix := range h.Ranges() {
		proxied(h, firstAddress(prefix).String(), prefix.String())
	}
}

func firstAddress(prefix netip.Prefix) netip.Addr { return prefix.Masked().Addr().Next() }
