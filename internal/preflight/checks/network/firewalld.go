package network

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var firewalld = &check.Check{
	Name: "Firewalld", Severity: finding.Warning,
	Summary: "firewalld is not active.",
	Remedy:  "open the ports of the API server and the kubelet with firewall-cmd --permanent --add-port, or stop firewalld",
	When:    check.ControlPlaneSetUp,
	Needs:   []check.Need{facts.Active},
	Judge:   judgeFirewalld,
}

func judgeFirewalld(h *check.Host) {
	switch active, err := facts.Active.Get(h, "firewalld"); {
	case h.Unknown(preflight.Warn, err):
	case active:
		h.Warn("firewalld is active, and has to let ports %d and %d through", h.BindPort(), preflight.KubeletPort)
	default:
		h.Pass("firewalld is not active")
	}
}
