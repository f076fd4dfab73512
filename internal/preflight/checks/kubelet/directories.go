package kubelet

import (
	"path"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var directories = &check.Check{
	Name: "KubeletDirectories", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The kubelet can create and write to its --root-dir, its --cert-dir, its podLogsDir and /var/lib/kubelet/device-plugins.",
	Remedy:  "remove the file or link that has the directory's name, or give the kubelet a directory on a writable file system",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Path, facts.Obstruction},
	Judge:   judgeDirectories,
}

// judgeDirectories follows setupDataDirs.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubelet/kubelet.go
func judgeDirectories(h *check.Host) {
	logs, logsKnown := h.Kubelet.Setting("podLogsDir")
	root := h.Kubelet.RootDir()
	if !path.IsAbs(root) {
		h.Fail("the kubelet's --root-dir %s is relative, so the kubelet finds no mount point for it and exits", root).Remedy("write an absolute path")
		return
	}
	// The socket for device plugins stays where it is, whatever --root-dir says.
	dirs, told := []string{root, path.Join(root, "pods"), "/var/lib/kubelet/device-plugins", facts.KubeletCertificateDir(h), logs.Str()}, map[string]bool{"": true}
	for _, dir := range dirs {
		if why := facts.Obstruction.Value(h, dir); dir != "" && !told[why] {
			told[why] = true
			failUnlessPrepared(h, dir != logs.Str() || logsKnown, "the kubelet writes to %s, and %s", dir, why)
		}
	}
	// It takes the lock before it makes any directory.
	if lock := h.Kubelet.Flag("lock-file").Str(); path.IsAbs(lock) && willLack(h, path.Dir(lock)) && !facts.RunsFirst(h, path.Dir(lock)) {
		failUnlessPrepared(h, true, "the kubelet exits, since the directory of its lock-file %s does not exist", lock).Remedy("create the directory, or name another file")
	}
	h.Pass("the kubelet can keep its state in %s", h.Kubelet.RootDir())
}
