package files

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/pki"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
)

var kubeconfigs = &check.Check{
	Name: "ExistingKubeconfigs", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "kubeadm reuses the kubeconfigs that it finds in /etc/kubernetes, and the kubelet reuses its client certificate. They all belong to this cluster and this node.",
	Remedy:  "remove the kubeconfigs that are left from an earlier attempt, as kubeadm reset does",
	When:    check.InitOrJoin,
	Needs:   reviewNeeds,
	Judge: func(h *check.Host) {
		if setup, ok := setupOf(h); ok {
			verdict := pki.ReviewKubeconfigs(setup, diskOf(h))
			report(h, verdict.Faults)
			h.Pass("kubeadm will reuse %d kubeconfigs, and write the others", verdict.Reused)
		}
	},
}
