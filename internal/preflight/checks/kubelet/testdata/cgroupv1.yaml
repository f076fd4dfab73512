- case: v2
- {case: v1 on 1.31, version: 1.31.4, config: "kind: InitConfiguration\n", facts: &v1 {cgroups: {v2: false}}}
- case: v1 refused on 1.31
  version: 1.31.4
  config: "kind: InitConfiguration\n---\nkind: KubeletConfiguration\nfailCgroupV1: true\n"
  facts: *v1
  want: [fail FailCgroupV1]
- {case: v1 on 1.35, version: 1.35.0, config: "kind: InitConfiguration\n", facts: *v1, want: [fail FailCgroupV1]}
- case: v1 allowed on 1.35
  version: 1.35.0
  config: "kind: InitConfiguration\n---\nkind: KubeletConfiguration\nfailCgroupV1: false\n"
  facts: *v1
- {case: v1 with a 1.34 kubelet, version: 1.35.0, config: "kind: InitConfiguration\n", facts: &old {cgroups: {v2: false}, kubelet-version: Kubernetes v1.34.3}}
- {case: v1 on a join, options: {role: worker}, facts: *v1, want: [warn FailCgroupV1]}
- {case: v1 upgraded from 1.34, version: 1.35.0, options: {operation: upgrade-node}, facts: *old, want: [fail FailCgroupV1]}
