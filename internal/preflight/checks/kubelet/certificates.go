package kubelet

import (
	"crypto/tls"
	"path"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/pki"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var certificates = &check.Check{
	Name: "KubeletCertificates", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The kubelet can load its serving certificate, whether that is its tlsCertFile or one left from an earlier run, and it is not self-signed if the API server checks it. " +
		"The kubelet also has a clientCAFile with which to recognise the API server.",
	Remedy: "set the kubelet's tlsCertFile and tlsPrivateKeyFile to a certificate and its key, in PEM format",
	When:   check.AnyNode,
	Needs:  []check.Need{facts.Text},
	Judge:  judgeCertificates,
}

// judgeCertificates follows InitializeTLS. That a file which the settings name is missing is for NamedFiles to report.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubelet/app/server.go
func judgeCertificates(h *check.Host) {
	if h.LeftToInstaller() {
		return
	}
	requests, known := h.Kubelet.Setting("serverTLSBootstrap")
	switch given := h.Kubelet.Value("tlsCertFile").Str(); {
	case requests.IsTrue():
	case given == "":
		selfSignedPair(h, known)
		unverifiable(h, known)
	case path.IsAbs(given):
		if key := h.Kubelet.Value("tlsPrivateKeyFile").Str(); isBadPair(h, given, key) {
			h.FailBySetting(known || h.Kubelet.HasFlag("tlsCertFile"), "the kubelet does not start with %s and %s, since they are damaged or do not belong together", given, key)
		}
	}
	clientCA(h)
	h.Pass("the kubelet's certificates can be used")
}

func isBadPair(h *check.Host, certificateFile, keyFile string) bool {
	certificate, noCertificate := facts.Text.Get(h, certificateFile)
	key, noKey := facts.Text.Get(h, keyFile)
	if noCertificate != nil || noKey != nil {
		return false
	}
	_, err := tls.X509KeyPair([]byte(certificate), []byte(key))
	return err != nil
}

// selfSignedPair looks at the kubelet's own pair, which it makes anew only if both files are missing.
func selfSignedPair(h *check.Host, known bool) {
	certificate, key := path.Join(facts.KubeletCertificateDir(h), "kubelet.crt"), path.Join(facts.KubeletCertificateDir(h), "kubelet.key")
	const message, remedy = "the kubelet does not start with %s and %s, since %s", "delete both files, and the kubelet makes new ones"
	if probe.IsMissing(facts.Text.Err(h, certificate)) != probe.IsMissing(facts.Text.Err(h, key)) {
		h.FailBySetting(known, message, certificate, key, "one of them is missing").Remedy(remedy)
	} else if isBadPair(h, certificate, key) {
		h.FailBySetting(known, message, certificate, key, "they are damaged or do not belong together").Remedy(remedy)
	}
}

// unverifiable finds an API server that will check the certificate which a new kubelet is about to sign for itself.
// https://kubernetes.io/docs/tasks/administer-cluster/kubeadm/kubeadm-certs/#kubelet-serving-certs
func unverifiable(h *check.Host, known bool) {
	const flag = "kubelet-certificate-authority"
	if h.IsNew() && known && facts.APIServerFlag(h.Plan, flag) != "" && probe.IsMissing(facts.Text.Err(h, path.Join(facts.KubeletCertificateDir(h), "kubelet.crt"))) {
		failUnlessPrepared(h, true, "the kubelet will sign its own serving certificate, which the API server's %s refuses, so 'kubectl logs' and 'kubectl exec' fail", flag).
			Remedy("set the kubelet's serverTLSBootstrap to true and approve its request, or give it a tlsCertFile from that CA, or remove the flag")
	}
}

func clientCA(h *check.Host) {
	const field = "authentication.x509.clientCAFile"
	file, known := h.Kubelet.Setting(field)
	text, err := facts.Text.Get(h, file.Str())
	switch {
	case !known || file.Str() == h.CACertPath():
	case file.Str() == "" && !h.Kubelet.Value("authentication.anonymous.enabled").IsTrue():
		h.FailIf(h.IsNew(), "the kubelet has no %s, so it refuses the API server, and 'kubectl logs' and 'kubectl exec' fail", field).Remedy("set it to %s", h.CACertPath())
	case err == nil:
		if _, err := pki.Certificates([]byte(text)); err != nil {
			h.FailBySetting(known, "the kubelet does not start with its clientCAFile %s: %v", file.Str(), err).Remedy("set it to %s", h.CACertPath())
		}
	}
}
