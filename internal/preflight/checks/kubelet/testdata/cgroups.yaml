- {case: none is expected, config: "kind: InitConfiguration\n"}
- case: a missing slice
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    enforceNodeAllocatable: [pods, kube-reserved]
    kubeReserved: {memory: 1Gi}
    kubeReservedCgroup: /kube.slice
  want: ["fail KubeletCgroups: /kube.slice for its kubeReservedCgroup"]
- case: the systemd driver nests slices by their names
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    enforceNodeAllocatable: [pods, kube-reserved]
    kubeReserved: {memory: 1Gi}
    kubeReservedCgroup: /kube-node
  files: {/sys/fs/cgroup/kube.slice/kube-node.slice/cgroup.controllers: cpu cpuset hugetlb memory pids}
- case: a slice without all controllers
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    enforceNodeAllocatable: [pods, kube-reserved]
    kubeReserved: {memory: 1Gi}
    kubeReservedCgroup: /kube.slice
  files: {/sys/fs/cgroup/kube.slice/cgroup.controllers: cpu memory pids}
  want: ["fail KubeletCgroups: controllers cpuset, hugetlb"]
- case: the unit runs in the slice
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    enforceNodeAllocatable: [pods, kube-reserved]
    kubeReserved: {memory: 1Gi}
    kubeReservedCgroup: /kube.slice
  files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nSlice=kube.slice\n"}
- case: the unit makes it, as kubespray's does
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    enforceNodeAllocatable: [pods, kube-reserved]
    kubeReserved: {memory: 1Gi}
    kubeReservedCgroup: /kube.slice
  files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nExecStartPre=/bin/mkdir -p /sys/fs/cgroup/cpu/kube.slice\n"}
- case: the cgroupfs driver on v1
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    enforceNodeAllocatable: [pods, kube-reserved]
    kubeReserved: {memory: 1Gi}
    kubeReservedCgroup: /kube
  files: {/sys/fs/cgroup/cpu/kube/: "", /sys/fs/cgroup/memory/: ""}
  facts: {cgroups: {v2: false}, runtime: {cgroupDriver: cgroupfs}}
  want: ["fail KubeletCgroups: /kube for its kubeReservedCgroup, which is missing for the controllers memory"]
- case: a root that a script may make
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    cgroupRoot: /kubelet
  files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nExecStartPre=/opt/prepare\n"}
  want: ["warn KubeletCgroups: /kubelet.slice for its cgroupRoot"]
- case: limited swap on v1
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    memorySwap: {swapBehavior: LimitedSwap}
  facts: {cgroups: {v2: false}}
  want: ["fail KubeletCgroups: LimitedSwap"]
- case: a controller of v1 is not mounted
  files: {/proc/self/mounts: "cgroup /sys/fs/cgroup/cpu,cpuacct cgroup rw,cpu,cpuacct 0 0\ncgroup /sys/fs/cgroup/memory cgroup rw,memory 0 0\n"}
  facts: {cgroups: {v2: false}}
  want: ["fail KubeletCgroups: not mounted: cpuset"]
- {case: read-only, facts: {read-only: {/sys/fs/cgroup: true}}, want: ["fail KubeletCgroups: is read-only"]}
- {case: the systemd driver on OpenRC, config: "kind: InitConfiguration\n", files: {/run/systemd/system/: null}, facts: {program: {systemctl: {error: missing}}}, want: ["fail KubeletCgroups: has no systemd"]}
