- case: healthy
- {case: 4.18 on 1.31, version: 1.31.4, facts: {kernel: {release: 4.18.0-553.el8}}}
- {case: 4.18 on 1.33, version: 1.33.4, facts: {kernel: {release: 4.18.0-553.el8}}, want: ["fail SystemVerification: 4.19 or later"]}
- {case: 5.14 on 1.34, version: 1.34.3, facts: {kernel: {release: 5.14.0-427.el9}}, want: ["warn SystemVerification: kubeadm supports 5.4"]}
- {case: 5.15 on 1.36, facts: {kernel: {release: 5.15.0-91-generic}}}
- {case: no freezer on v2, version: 1.33.4, facts: {kernel: {release: 4.19.0}}, want: ["fail SystemVerification: freezer"]}
- case: no BPF on 1.34.1
  version: 1.34.1
  facts: &noBPF
    kernel:
      config: "\nCONFIG_NAMESPACES=y\nCONFIG_NET_NS=y\nCONFIG_PID_NS=y\nCONFIG_IPC_NS=y\nCONFIG_UTS_NS=y\nCONFIG_CGROUPS=y\nCONFIG_CPUSETS=y\nCONFIG_MEMCG=y\nCONFIG_INET=y\nCONFIG_EXT4_FS=y\nCONFIG_PROC_FS=y\nCONFIG_FAIR_GROUP_SCHED=y\nCONFIG_NETFILTER_XT_MATCH_COMMENT=y\nCONFIG_IP_NF_TARGET_REDIRECT=y\nCONFIG_CGROUP_CPUACCT=y\nCONFIG_CGROUP_DEVICE=y\nCONFIG_CGROUP_FREEZER=y\nCONFIG_CGROUP_PIDS=y\nCONFIG_CGROUP_SCHED=y\nCONFIG_NF_CONNTRACK=y\nCONFIG_NF_NAT=y\nCONFIG_NF_TABLES=y\n"
  want: ["fail SystemVerification: CONFIG_CGROUP_BPF"]
- {case: no BPF on 1.34.2, version: 1.34.2, facts: *noBPF}
- {case: no BPF on 1.35, version: 1.35.0, facts: *noBPF, want: ["fail SystemVerification: CONFIG_CGROUP_BPF"]}
- case: no devices on 1.35 with v2
  version: 1.35.0
  facts:
    kernel: &noDevices
      config: "\nCONFIG_NAMESPACES=y\nCONFIG_NET_NS=y\nCONFIG_PID_NS=y\nCONFIG_IPC_NS=y\nCONFIG_UTS_NS=y\nCONFIG_CGROUPS=y\nCONFIG_CPUSETS=y\nCONFIG_MEMCG=y\nCONFIG_INET=y\nCONFIG_EXT4_FS=y\nCONFIG_PROC_FS=y\nCONFIG_FAIR_GROUP_SCHED=y\nCONFIG_NETFILTER_XT_MATCH_COMMENT=y\nCONFIG_IP_NF_TARGET_REDIRECT=y\nCONFIG_CGROUP_CPUACCT=y\nCONFIG_CGROUP_FREEZER=y\nCONFIG_CGROUP_PIDS=y\nCONFIG_CGROUP_SCHED=y\nCONFIG_CGROUP_BPF=y\nCONFIG_NF_CONNTRACK=y\nCONFIG_NF_NAT=y\nCONFIG_NF_TABLES=y\n"
- case: no devices on 1.35 with v1
  version: 1.35.0
  facts:
    kernel: *noDevices
    cgroups: &v1 {v2: false, controllers: [cpu, cpuacct, cpuset, devices, freezer, memory, pids, hugetlb, blkio]}
    kubelet-version: Kubernetes v1.34.0
  want: ["fail SystemVerification: CONFIG_CGROUP_DEVICE"]
- {case: v2 without io, facts: {cgroups: {controllers: [cpu, cpuset, memory, pids, hugetlb]}}, want: ["warn SystemVerification: controllers io"]}
- {case: v2 without cpu, facts: {cgroups: {controllers: [cpuset, memory, pids, hugetlb, io]}}, want: ["fail SystemVerification: controllers cpu"]}
- {case: no build configuration, facts: {kernel: {config: ""}}, want: ["fail SystemVerification: modprobe configs"]}
- {case: v1 on 1.31, version: 1.31.4, facts: {cgroups: *v1}}
- {case: v1 on 1.35, version: 1.35.0, facts: {cgroups: *v1, kubelet-version: Kubernetes v1.35.0-rc.0}, want: ["fail SystemVerification: cgroup v1"]}
- {case: v1 with a 1.34 kubelet, version: 1.35.0, facts: &old {cgroups: *v1, kubelet-version: Kubernetes v1.34.3}, want: ["warn SystemVerification: cgroup v1"]}
- {case: v1 upgraded from 1.34, version: 1.35.0, options: {operation: upgrade-node}, facts: *old, want: ["fail SystemVerification: cgroup v1"]}
- case: v1 upgraded from 1.33
  version: 1.35.0
  options: {operation: upgrade-node}
  facts: {cgroups: *v1, kubelet-version: Kubernetes v1.33.3}
  want: ["warn SystemVerification: cgroup v1"]
- {case: an upgrade before 1.33, version: 1.32.3, options: {operation: upgrade-node}, facts: {kernel: {config: ""}}}
- {case: no kubelet on 1.35, version: 1.35.0, facts: {kubelet-version: ""}, want: ["fail SystemVerification: prints no version"]}
- {case: 4.18 on 1.32, version: 1.32.0, facts: {kernel: {release: 4.18.0-553.el8}}, want: ["fail SystemVerification: 4.19 or later"]}
- {case: an upgrade to 1.33, version: 1.33.0, options: {operation: upgrade-node}, facts: {kernel: {config: ""}}, want: ["fail SystemVerification: modprobe configs"]}
