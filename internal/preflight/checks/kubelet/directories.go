package kubelet

import (
	"errors"
	"syscall"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var directories = &check.Check{
	Name: "KubeletDirectories", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The kubelet can create and write to its --root-dir, its --cert-dir and its podLogsDir.",
	Remedy:  "remove the file that has the directory's name, or give the kubelet a directory on a writable file system",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Path, readOnly},
	Judge:   judgeDirectories,
}

// judgeDirectories follows setupDataDirs.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubelet/kubelet.go
func judgeDirectories(h *check.Host) {
	logs, logsKnown := h.Kubelet.Setting("podLogsDir")
	for _, dir := range []string{h.Kubelet.RootDir(), facts.KubeletCertificateDir(h), logs.Str()} {
		known := dir != logs.Str() || logsKnown
		switch found, err := facts.Path.Get(h, dir); {
		case dir == "":
		case errors.Is(err, syscall.ENOTDIR) || err == nil && !found.Mode.IsDir():
			h.FailBySetting(known, "the kubelet needs the directory %s, and a file is in its way", dir)
		case readOnly.Value(h, dir):
			failUnlessPrepared(h, known, "the kubelet writes to %s, which is on a read-only file system", dir)
		}
	}
	h.Pass("the kubelet can keep its state in %s", h.Kubelet.RootDir())
}
