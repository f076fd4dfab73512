package files

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/pki"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
)

var certificates = &check.Check{
	Name: "ExistingCertificates", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "kubeadm reuses the certificates that it finds in certificatesDir. Each has the right signer, names, dates and key. With an external CA, none is missing.",
	Remedy:  "remove the certificates that are left from an earlier attempt, as kubeadm reset does",
	When:    check.ControlPlaneSetUp,
	Needs:   reviewNeeds,
	Judge: func(h *check.Host) {
		if setup, ok := setupOf(h); ok {
			verdict := pki.ReviewCertificates(setup, diskOf(h))
			report(h, verdict.Faults)
			if h.Is(preflight.Init) && verdict.External && !h.Node.Get("certificateKey").IsZero() {
				h.Warn("kubeadm's configuration has a certificateKey, but kubeadm refuses --upload-certs while a CA's key is not on the node").
					Remedy("copy the certificates to the other control-plane nodes yourself")
			}
			h.Pass("kubeadm will reuse %d certificates in %s, and make the others", verdict.Reused, setup.Dir)
		}
	},
}
