package cluster

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
)

var membership = &check.Check{
	Name: "Membership", Own: true, Severity: finding.Warning,
	Summary: "A host that has a kubelet.conf is a working node of its cluster. Preflight calls such a host a member, and skips the checks that only a new node can pass.",
	Remedy:  "start the kubelet and the control plane; if the files are left from a failed attempt, run kubeadm reset",
	When: check.When{Text: "auto, on a host with a kubelet.conf", Holds: func(p *preflight.Plan) bool {
		return p.Options.Operation == preflight.Auto && p.Membership.Answer != preflight.NoCredentials
	}},
	Judge: judgeMembership,
}

func judgeMembership(h *check.Host) {
	const skipped = "so the checks for a new node are skipped"
	m := h.Membership
	switch {
	case h.Is(preflight.Member) && m.Answer == preflight.Silent:
		h.Warn("%s is already a member of a cluster, %s, but its API server does not answer: %s", m.Name, skipped, m.Why)
	case h.Is(preflight.Member) && !m.KubeletRuns:
		h.Warn("%s is already a member of a cluster, %s, but its kubelet does not listen on port %d", m.Name, skipped, preflight.KubeletPort)
	case h.Is(preflight.Member):
		h.Pass("%s is already a working member of a cluster, %s", m.Name, skipped)
	case h.IsNew() && m.Answer == preflight.Unfinished:
		h.Warn("the host is no member of a cluster: an earlier init stopped before it uploaded the cluster's configuration")
	case h.IsNew():
		h.Warn("the host has %s, but is no working member of a cluster: %s", preflight.KubeletConf, m.Why)
	}
}
