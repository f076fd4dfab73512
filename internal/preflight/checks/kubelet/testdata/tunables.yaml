- {case: the kubelet sets them, config: "kind: InitConfiguration\n"}
- case: protected
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    protectKernelDefaults: true
  want: ["fail KernelTunables: sysctl -w vm.overcommit_memory=1 kernel.panic=10"]
- case: protected and right
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    protectKernelDefaults: true
  files: {/proc/sys/vm/overcommit_memory: "1\n", /proc/sys/kernel/panic: "10\n"}
- case: the unit loads them
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    protectKernelDefaults: true
  files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nExecStartPre=/sbin/sysctl --system\n"}
  want: [warn KernelTunables]
- {case: read-only, config: "kind: InitConfiguration\n", facts: &container {read-only: {"*": true}}, want: ["fail KernelTunables: read-only"]}
- case: read-only in a user namespace
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    featureGates: {KubeletInUserNamespace: true}
  facts: *container
