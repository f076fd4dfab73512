package network

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var ipForwarding = &check.Check{
	Name: "IPForwarding", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "IP forwarding is on in the kernel. This covers the cases in which kubeadm's own FileContent check is not made, such as a join through a DNS name. It fails only on a new node.",
	Remedy:  forwardingRemedy,
	When:    check.When{Text: "join, upgrade, member", Holds: func(p *preflight.Plan) bool { return p.RunsKubelet() }},
	Needs:   []check.Need{facts.Network, facts.Text},
	Judge:   judgeIPForwarding,
}

func judgeIPForwarding(h *check.Host) {
	used, byKubeadm := usedSysctls(h), kubeadmSysctls(h)
	if len(used)+len(byKubeadm) == 0 {
		used = []string{forwardIPv4}
	}
	for _, sysctl := range used {
		if !slices.Contains(byKubeadm, sysctl) {
			forwards(h, sysctl, preflight.FailIf(h.IsNew()))
		}
	}
}
