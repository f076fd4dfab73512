package join

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/discovery"
)

var finds = &check.Check{
	Name: "Discovery", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The discovery endpoint and the cluster's own endpoint answer, with a certificate that has their name and the CA that the file expects.",
	Remedy:  "correct the file's discovery section",
	When:    anyJoin,
	Needs:   []check.Need{facts.Discovery},
	Judge:   judgeDiscovery,
}

func judgeDiscovery(h *check.Host) {
	if !stopped(h, discovery.Finding) {
		h.Pass("the cluster's API server answers")
	}
}
