package files

import (
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

// overlaidPaths is the part of NamedFiles for the paths in a container at which a volume shows something else than the pod needs.
func overlaidPaths(h *check.Host, line *model.CommandLine) {
	mounts, sure := h.View.MountsOf(line), !h.Is(preflight.Member)
	// https://github.com/kubernetes/kubernetes/blob/v1.34.4/build/server-image/Dockerfile
	program := "/usr/local/bin/" + string(line.Component)
	if holder, onNode, _ := mounts.Holder(program); onNode != "" && probe.IsMissing(facts.Path.Err(h, onNode)) {
		h.FailIf(sure && !h.View.HasPatchedImage(line.Component), "the volume '%s' hides the program %s in its image, and the node has no %s", holder.Name, program, onNode).
			Remedy("give the volume another mountPath, or mount only the files that you need")
	}
	if _, log, _ := mounts.Holder(line.Args.Value("audit-log-path")); log != "" && facts.Path.Value(h, log).Mode.IsDir() {
		h.FailIf(sure, "--audit-log-path of %s leads to %s, which is a directory", line.Component, log).Remedy("name a file in that directory")
	}
	for i, mount := range mounts.All {
		if mount.Item != nil {
			mountPoint(h, line, mount, model.Mounts{All: slices.Delete(slices.Clone(mounts.All), i, i+1)}, sure)
		}
	}
}

// mountPoint follows runc, which makes a volume read-only before it makes the mount points within it. crun waits until all are made.
// https://github.com/opencontainers/runc/blob/v1.3.0/libcontainer/rootfs_linux.go
func mountPoint(h *check.Host, line *model.CommandLine, mount model.Mount, others model.Mounts, sure bool) {
	outer, point, _ := others.Holder(mount.Path)
	// What a volume has as its hostPath is made if need be, or reported as missing.
	isHostPath := func(m model.Mount) bool { return strings.HasPrefix(path.Clean(m.HostPath)+"/", point+"/") }
	if !outer.ReadOnly || point == "" || isHostPath(mount) || slices.ContainsFunc(others.All, isHostPath) || outer.IfPresent && !facts.Exists(h, outer.HostPath) ||
		h.IsNew() && isWrittenByKubeadm(h, point) || !probe.IsMissing(facts.Path.Err(h, point)) {
		return
	}
	runtime := facts.Runtime.Value(h)
	h.FailIf(sure && runtime.Name == "containerd" && !strings.Contains(runtime.Settings, "crun"),
		"the volume '%s' of %s is mounted within the read-only volume '%s', where runc cannot make its mount point %s", mount.Name, line.Component, outer.Name, point).
		Remedy("give the volume a mountPath outside %s, or put the file itself at %s and drop the volume", outer.Path, point)
}
