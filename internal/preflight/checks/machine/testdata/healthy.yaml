facts:
  process: {uid: 0, cpus: 2, hostname: node1, now: "2027-01-01T00:00:00Z"}
  memory: 4294967296
  kernel:
    system: Linux
    release: 6.1.0
    config: "\nCONFIG_NAMESPACES=y\nCONFIG_NET_NS=y\nCONFIG_PID_NS=y\nCONFIG_IPC_NS=y\nCONFIG_UTS_NS=y\nCONFIG_CGROUPS=y\nCONFIG_CPUSETS=y\nCONFIG_MEMCG=y\nCONFIG_INET=y\nCONFIG_EXT4_FS=y\nCONFIG_PROC_FS=y\nCONFIG_FAIR_GROUP_SCHED=y\nCONFIG_NETFILTER_XT_MATCH_COMMENT=y\nCONFIG_IP_NF_TARGET_REDIRECT=y\nCONFIG_CGROUP_CPUACCT=y\nCONFIG_CGROUP_DEVICE=y\nCONFIG_CGROUP_FREEZER=y\nCONFIG_CGROUP_PIDS=y\nCONFIG_CGROUP_SCHED=y\nCONFIG_CGROUP_BPF=y\nCONFIG_NF_CONNTRACK=y\nCONFIG_NF_NAT=y\nCONFIG_NF_TABLES=y\n"
  cgroups: {v2: true, controllers: [cpu, cpuset, memory, pids, hugetlb, io]}
  modules: {"*": {}}
  program: {"*": /usr/bin/program}
  active: {"*": false}
  disk: {"*": {size: 107374182400, free: 53687091200}}
  synchronised: true
  kubeadm-version: v$VERSION
