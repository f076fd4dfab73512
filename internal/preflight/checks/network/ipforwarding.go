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
	Summary: "The kernel forwards packets, in the cases where kubeadm does not look.",
	Remedy:  "switch forwarding on with sysctl, and keep it in /etc/sysctl.d",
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
