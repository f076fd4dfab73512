package files

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/pki"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
)

var certificates = &check.Check{
	Name: "ExistingCertificates", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The certificates and keys that kubeadm will reuse have the right signer, names, dates and key, and an external CA has issued all that is needed.",
	Remedy:  "remove the certificates that are left from an earlier attempt, as kubeadm reset does",
	When:    check.ControlPlaneSetUp,
	Needs:   reviewNeeds,
	Judge: func(h *check.Host) {
		if setup, ok := setupOf(h); ok {
			verdict := pki.ReviewCertificates(setup, diskOf(h))
			report(h, verdict.Faults)
			if h.Is(preflight.Init) && verdict.External && !h.Node.Get("certificateKey").IsZero() {
				h.Warn("the file has a certificateKey, but kubeadm refuses --upload-certs while a CA's key is not on the node").
					Remedy("copy the certificates to the other control planes yourself")
			}
			h.Pass("kubeadm will reuse %d certificates in %s, and make the others", verdict.Reused, setup.Dir)
		}
	},
}
