package network

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var forwardPolicy = &check.Check{
	Name: "ForwardPolicy", Own: true, Severity: finding.Warning,
	Summary: "The policy of the iptables chain FORWARD is not DROP, which Docker and ufw set. The check only warns, since some network plugins add the rules that pods then need.",
	Remedy:  "run iptables -P FORWARD ACCEPT and make that last beyond a reboot, or add rules that accept the pod subnet",
	When:    check.InitOrJoin,
	Needs:   []check.Need{dropsForwarded},
	Judge:   judgeForwardPolicy,
}

var dropsForwarded = &check.Fact[bool]{Name: "drops-forwarded", Read: probe.DropsForwarded}

func judgeForwardPolicy(h *check.Host) {
	if h.OnlyForNewNodes() {
		return
	}
	switch drops, err := dropsForwarded.Get(h); {
	case err != nil:
		h.Skip("the rules of iptables cannot be read: %v", err)
	case drops:
		h.Warn("the policy of iptables' chain FORWARD is DROP, so pods reach nothing unless the network plugin accepts their packets")
	default:
		h.Pass("iptables forwards packets by default")
	}
}
