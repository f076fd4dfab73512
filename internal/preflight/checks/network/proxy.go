package network

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var apiProxy = &check.Check{
	Name: "HTTPProxy", Severity: finding.Warning,
	Summary: "HTTPS_PROXY does not send connections to the API server through a proxy.",
	Remedy:  "add the address to NO_PROXY in the environment that kubeadm runs in",
	When:    check.InitOrJoin,
	Needs:   []check.Need{facts.Network, facts.Proxy},
	Judge:   judgeAPIProxy,
}

func judgeAPIProxy(h *check.Host) {
	if host := h.DiscoveryHost(); host != "" {
		proxied(h, host, host)
	}
	if address, ok := facts.OwnAddress(h); ok && h.ControlPlane {
		proxied(h, address.String(), address.String())
	}
}

func proxied(h *check.Host, host, shown string) {
	switch proxy, err := facts.Proxy.Get(h, host); {
	case h.Unknown(preflight.Fail, err):
	case proxy != "":
		h.Warn("%s would be reached through the proxy %s", shown, proxy)
	default:
		h.Pass("%s is reached directly", shown)
	}
}
