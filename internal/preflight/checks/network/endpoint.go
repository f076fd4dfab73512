package network

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var endpoint = &check.Check{
	Name: "ControlPlaneEndpoint", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The names in controlPlaneEndpoint and in the discovery endpoint resolve.",
	Remedy:  "add the name to DNS or /etc/hosts",
	When:    check.InitOrJoin,
	Needs:   []check.Need{facts.Lookup, facts.Proxy},
	Judge:   judgeEndpoint,
}

func judgeEndpoint(h *check.Host) {
	names := endpointNames(h)
	facts.Lookup.Start(h, names...)
	for _, host := range names {
		if addresses, err := facts.Lookup.Get(h, host); err == nil {
			h.Pass("%s resolves to %s", host, strings.Join(addresses, ", "))
		} else {
			// A proxy resolves names itself, and an installer may add the name to /etc/hosts.
			sure := h.IsNew() && !h.IsBare() && facts.Proxy.Value(h, host) == ""
			h.FailIf(sure, "the control plane's name %s does not resolve: %v", host, err)
		}
	}
}

// endpointNames lists the DNS names under which the host has to find the control plane.
func endpointNames(h *check.Host) []string {
	hosts := []string{preflight.HostOf(h.ControlPlaneEndpoint()), h.DiscoveryHost()}
	return slices.DeleteFunc(slices.Compact(hosts), func(host string) bool {
		_, isAddress := model.ParseIP(host)
		return host == "" || isAddress
	})
}
