package kubelet

import (
	"cmp"
	"crypto/tls"
	"errors"
	"path"
	"syscall"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var directories = &check.Check{
	Name: "KubeletDirectories", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The kubelet can make its directories, and can use the serving certificate that an earlier run has left there.",
	Remedy:  "move away what is in the way, or give the kubelet a directory on a writable file system",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Path, facts.Text, readOnly},
	Judge:   judgeDirectories,
}

// judgeDirectories follows setupDataDirs.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubelet/kubelet.go
func judgeDirectories(h *check.Host) {
	logs, logsKnown := h.Kubelet.Setting("podLogsDir")
	certificates := cmp.Or(h.Kubelet.Flag("cert-dir").Str(), "/var/lib/kubelet/pki")
	for _, dir := range []string{h.Kubelet.RootDir(), certificates, logs.Str()} {
		known := dir != logs.Str() || logsKnown
		switch found, err := facts.Path.Get(h, dir); {
		case dir == "":
		case errors.Is(err, syscall.ENOTDIR) || err == nil && !found.Mode.IsDir():
			h.FailBySetting(known, "the kubelet needs the directory %s, and a file is in its way", dir)
		case readOnly.Value(h, dir):
			failUnlessPrepared(h, known, "the kubelet writes to %s, which is on a read-only file system", dir)
		}
	}
	servingCertificate(h, certificates)
	h.Pass("the kubelet can keep its state in %s", h.Kubelet.RootDir())
}

// servingCertificate follows InitializeTLS, which makes a new pair only if both files are missing.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubelet/app/server.go
func servingCertificate(h *check.Host, dir string) {
	requests, known := h.Kubelet.Setting("serverTLSBootstrap")
	if requests.IsTrue() || h.Kubelet.Value("tlsCertFile").Str() != "" {
		return
	}
	files := []string{path.Join(dir, "kubelet.crt"), path.Join(dir, "kubelet.key")}
	certificate, noCertificate := facts.Text.Get(h, files[0])
	key, noKey := facts.Text.Get(h, files[1])
	fault := ""
	if probe.IsMissing(noCertificate) != probe.IsMissing(noKey) {
		fault = "one of them is missing"
	} else if _, err := tls.X509KeyPair([]byte(certificate), []byte(key)); err != nil && noCertificate == nil && noKey == nil {
		fault = "they are damaged, or no pair"
	}
	if fault != "" {
		h.FailBySetting(known, "the kubelet does not start with %s and %s, since %s", files[0], files[1], fault).
			Remedy("delete both files, and the kubelet makes new ones")
	}
}
