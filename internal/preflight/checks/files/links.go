package files

import (
	"path"

	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

// link is what a symbolic link says. Any other path gives an error.
var link = &check.Keyed[string]{Name: "link", Read: probe.ReadLink}

// leadsOutside returns where a file's link leads within its pod, if no volume is there, or else "". It needs link.
func leadsOutside(h *check.Host, file openedFile) string {
	const mostLinks = 8
	mounts, inPod := h.View.MountsOf(file.line), file.Path
	for range mostLinks {
		mount, onNode, mounted := mounts.Holder(inPod)
		if !mounted && !mounts.Partial && !model.InImage(inPod) {
			return inPod
		}
		// The runtime itself follows a volume that is a link.
		if onNode == "" || onNode == path.Clean(mount.HostPath) || link.Value(h, onNode) == "" {
			break
		}
		if target := link.Value(h, onNode); path.IsAbs(target) {
			inPod = target
		} else {
			inPod = path.Join(path.Dir(inPod), target)
		}
	}
	return ""
}
