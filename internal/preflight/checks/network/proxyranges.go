package network

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var rangeProxies = &check.Check{
	Name: "HTTPProxyCIDR", Severity: finding.Warning,
	Summary: "HTTPS_PROXY does not send connections to the pod and service subnets through a proxy.",
	Remedy:  "add the subnet to NO_PROXY in the environment that kubeadm runs in",
	When:    check.ControlPlaneSetUp,
	Needs:   []check.Need{facts.Proxy},
	Judge:   judgeRangeProxies,
}

func judgeRangeProxies(h *check.Host) {
	for _, prefix := range h.Ranges() {
		proxied(h, facts.FirstAddress(prefix).String(), prefix.String())
	}
}
