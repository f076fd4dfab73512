- case: there
- {case: missing, facts: &missing {opens: {/dev/kmsg: {error: missing}}}, want: [fail KernelLog]}
- {case: the unit links it, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nExecStartPre=/bin/ln -sf /dev/console /dev/kmsg\n"}, facts: *missing}
- {case: not root, facts: {process: {uid: 1000}, opens: {/dev/kmsg: {error: denied}}}, want: [skip KernelLog]}
- {case: a user namespace and unknown gates, options: {role: worker}, files: &mapped {/proc/self/uid_map: 0 100000 65536}, facts: *missing, want: [warn KernelLog]}
- case: a user namespace with the gate
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    featureGates: {KubeletInUserNamespace: true}
  files: *mapped
  facts: *missing
