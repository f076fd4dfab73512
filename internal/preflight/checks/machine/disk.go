package machine

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

var diskSpace = &check.Check{
	Name: "DiskSpace", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The file systems of the kubelet, the container runtime and etcd have free space. The check fails if a new node is already below one of the kubelet's eviction thresholds or has no room for etcd's log, and otherwise warns.",
	Remedy:  "free some space on that file system, or enlarge it",
	When:    check.ButReset,
	Needs:   []check.Need{facts.Disk, facts.Runtime},
	Judge:   judgeDiskSpace,
}

func judgeDiskSpace(h *check.Host) {
	if h.RunsKubelet() {
		root := h.Kubelet.RootDir()
		if disk, err := facts.Disk.Get(h, root); !h.Unknown(preflight.Warn, err) {
			evictionRoom(h, root, disk, "nodefs")
		}
		if !h.IsBare() {
			if images := facts.Runtime.Value(h).Root; images != "" && facts.Disk.Err(h, images) == nil {
				evictionRoom(h, images, facts.Disk.Value(h, images), "imagefs")
			}
		}
	}
	if !h.RunsEtcd() {
		return
	}
	dir := h.EtcdDataDir()
	switch disk, err := facts.Disk.Get(h, dir); {
	case h.Unknown(preflight.Warn, err):
	case disk.Free < etcdLog:
		h.FailIf(h.IsNew() && !h.IsBare() && !h.LocalEtcdIsAGuess(), "%s has %s free, and etcd does not start without %s for its log", dir, words.Size(disk.Free), words.Size(etcdLog))
	case disk.Free < etcdQuota:
		h.Warn("%s has %s free, and etcd's database may grow to %s", dir, words.Size(disk.Free), words.Size(etcdQuota))
	default:
		h.Pass("%s has %s free", dir, words.Size(disk.Free))
	}
}

const (
	// etcdLog is the size of one file of etcd's write-ahead log, which it allocates at once.
	// https://github.com/etcd-io/etcd/blob/v3.6.5/server/storage/wal/wal.go
	etcdLog = 64_000_000
	// etcdQuota is how large etcd lets its database grow by default.
	etcdQuota = 2 << 30
	// leastRoom is for a small file system, which a threshold in percent passes however little it holds.
	leastRoom = 1 << 30
)

func evictionRoom(h *check.Host, dir string, disk probe.Disk, system string) {
	// Under pressure a node takes no pods. One that has run can win space back, and a bare host may get another disk.
	sure := h.IsNew() && !h.IsBare()
	// A soft threshold puts the node under pressure at once. Only the evictions wait for its grace period.
	for _, field := range []string{"evictionHard", "evictionSoft"} {
		thresholds, known := h.Kubelet.Setting(field)
		space, inodes := thresholds.Get(system+".available").Str(), thresholds.Get(system+".inodesFree").Str()
		switch {
		case disk.Inodes > 0 && disk.FreeInodes < facts.Threshold(inodes, disk.Inodes):
			h.FailIf(sure && known, "%s has %d inodes free of %d, and below %s the kubelet evicts pods (%s.inodesFree in its %s)", dir, disk.FreeInodes, disk.Inodes, inodes, system, field)
			return
		case disk.Free < facts.Threshold(space, disk.Size):
			h.FailIf(sure && known, "%s has %s free of %s, and below %s the kubelet evicts pods (%s.available in its %s)",
				dir, words.Size(disk.Free), words.Size(disk.Size), space, system, field)
			return
		}
	}
	if disk.Free < leastRoom {
		h.Warn("%s has %s free, and pods and their images soon need more than %s", dir, words.Size(disk.Free), words.Size(leastRoom))
	} else {
		h.Pass("%s has %s free", dir, words.Size(disk.Free))
	}
}
