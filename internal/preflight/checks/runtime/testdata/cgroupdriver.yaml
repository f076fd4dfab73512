- {case: the driver comes from the runtime, version: 1.31.4, config: "kind: InitConfiguration\n", facts: &cgroupfs {runtime: {cgroupDriver: cgroupfs}}}
- {case: not yet on 1.30, version: 1.30.3, config: "kind: InitConfiguration\n", facts: *cgroupfs, want: [fail CgroupDriver]}
- {case: the settings are unknown, version: 1.30.3, options: {role: worker}, facts: *cgroupfs, want: [warn CgroupDriver]}
- case: the gate is off
  version: 1.33.4
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    featureGates: {KubeletCgroupDriverFromCRI: false}
  facts: *cgroupfs
  want: [fail CgroupDriver]
- {case: cgroup v1 runs so, version: 1.30.3, config: "kind: InitConfiguration\n", facts: {<<: *cgroupfs, cgroups: {v2: false}}, want: ["warn CgroupDriver: on cgroup v1"]}
- case: but not the other way round
  version: 1.30.3
  config: "kind: InitConfiguration\n---\nkind: KubeletConfiguration\ncgroupDriver: cgroupfs\n"
  facts: {cgroups: {v2: false}}
  want: [fail CgroupDriver]
- case: no cgroup for each pod
  config: &flat "kind: InitConfiguration\n---\nkind: KubeletConfiguration\ncgroupsPerQOS: false\nenforceNodeAllocatable: [none]\n"
  want: ["fail CgroupDriver: cgroupsPerQOS"]
- {case: which cgroupfs does without, config: *flat, facts: {runtime: {cgroupDriver: cgroupfs}}, want: [pass CgroupDriver]}
