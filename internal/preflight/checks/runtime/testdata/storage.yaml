- {case: unknown directories, want: [skip RuntimeStorage]}
- case: sound
  files: &snapshots {/var/lib/containerd/io.containerd.snapshotter.v1.overlayfs/: ""}
  facts: {runtime-setup: &usual {storage: {root: /var/lib/containerd, state: /run/containerd, snapshotter: overlayfs}}}
  want: [pass RuntimeStorage]
- case: /run is full
  facts: {runtime-setup: *usual, obstruction: {/run/containerd: /run is on a file system that is full}}
  want: ["fail RuntimeStorage: containerd writes to /run/containerd for each container, and /run is on"]
- case: a node in a container, with no volume for the root
  files: *snapshots
  facts: {runtime-setup: *usual, disk: &overlay {"*": {overlay: true}}}
  want: ["fail RuntimeStorage: lies on an overlay file system"]
- case: with the native snapshotter
  files: *snapshots
  facts: {runtime-setup: {storage: {root: /var/lib/containerd, state: /run/containerd, snapshotter: native}}, disk: *overlay}
  want: [pass RuntimeStorage]
- {case: with its snapshots elsewhere, facts: {runtime-setup: *usual, disk: *overlay}, want: [pass RuntimeStorage]}
- case: private mounts
  facts: {runtime-setup: &private {storage: {root: /var/lib/containerd, state: /run/containerd, privateMounts: true}}}
  want: ["fail RuntimeStorage: remove MountFlags="]
- case: a member's pods run already
  files: {/etc/kubernetes/kubelet.conf: ""}
  facts: {runtime-setup: *private, membership: {answer: 4, name: node1, kubeletRuns: true}}
  want: [warn RuntimeStorage]
- case: its unit protects the cgroups
  facts:
    runtime-setup: {storage: {root: /var/lib/containerd, state: /run/containerd, view: /proc/7/root}}
    obstruction: {/proc/7/root/sys/fs/cgroup/memory: /proc/7/root/sys/fs/cgroup is on a read-only file system}
  want: ["fail RuntimeStorage: namespace, /sys/fs/cgroup is on a read-only file system"]
