package runtime

import (
	"path"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var storage = &check.Check{
	Name: "RuntimeStorage", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "containerd can make a container's file system: it can write to its root, its state directory and the cgroups, its snapshots do not lie on an overlay file system, " +
		"and it sees what the kubelet mounts. containerd reports itself ready even if not. On a member the check only warns.",
	Remedy: "mount the file system read-write and free some space on it, or move the directory in containerd's config.toml",
	When:   check.AnyNode,
	Needs:  []check.Need{facts.Runtime, setup, facts.Path, facts.Disk, facts.Obstruction},
	Judge:  judgeStorage,
}

func judgeStorage(h *check.Host) {
	found, ok := setupOf(h)
	if !ok {
		return
	}
	store, sure := found.Storage, !h.Is(preflight.Member)
	if store.Root == "" || store.State == "" {
		h.Skip("the runtime's directories are not known")
		return
	}
	for _, dir := range []string{store.Root, store.State} {
		if why := facts.Obstruction.Value(h, dir); why != "" {
			h.FailIf(sure, "containerd writes to %s for each container, and %s", dir, why)
		}
	}
	if store.View != "" {
		// On cgroup v2 this directory does not exist, and the one above it is judged.
		for _, dir := range []string{store.Root, store.State, "/sys/fs/cgroup/memory"} {
			if why := facts.Obstruction.Value(h, store.View+dir); why != "" && facts.Obstruction.Value(h, dir) == "" {
				h.FailIf(sure, "in containerd's own mount namespace, %s, so it cannot start a container", strings.TrimPrefix(why, store.View)).
					Remedy("remove ProtectControlGroups, ProtectSystem or ReadOnlyPaths from containerd's unit, and restart containerd")
			}
		}
	}
	// The kernel takes no overlay as the upper layer of another.
	// https://github.com/torvalds/linux/blob/v6.1/fs/overlayfs/super.c
	snapshots := path.Join(store.Root, "io.containerd.snapshotter.v1.overlayfs")
	if store.Snapshotter == "overlayfs" && facts.Exists(h, snapshots) && facts.Disk.Value(h, snapshots).Overlay {
		h.FailIf(sure, "containerd's root %s lies on an overlay file system, on which its snapshotter overlayfs cannot start a container", store.Root).
			Remedy(`mount a disk or a volume at %s, or set snapshotter = "native" in containerd's config.toml, and restart containerd`, store.Root)
	}
	if store.PrivateMounts {
		h.FailIf(sure, "containerd runs in a private mount namespace, so pods start without the volumes and tokens that the kubelet mounts").
			Remedy("remove MountFlags= from containerd's unit, and restart containerd")
	}
	h.Pass("containerd can write to %s and %s", store.Root, store.State)
}
