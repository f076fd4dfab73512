package join

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/discovery"
)

var clusterDiscovery = &check.Check{
	Name: "Discovery", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The API server answers at the address in the JoinConfiguration, and at the one that the cluster then names. Its certificate is valid for that address, and is signed by the CA that the JoinConfiguration expects.",
	Remedy:  "correct the discovery section of the JoinConfiguration",
	When:    anyJoin,
	Needs:   []check.Need{facts.Discovery},
	Judge:   judgeDiscovery,
}

func judgeDiscovery(h *check.Host) {
	if !reportsDiscovery(h, discovery.Finding) {
		h.Pass("the cluster's API server answers")
	}
}
