- case: room
- {case: little room for etcd, facts: {disk: {/var/lib/etcd: {size: 4294967296, free: 1073741824}}}, want: ["warn DiskSpace: etcd's database"]}
- {case: a tiny empty disk, facts: {disk: {/var/lib/kubelet: {size: 67108864, free: 67108864}}}, want: ["warn DiskSpace: soon need more"]}
- {case: below the default threshold, config: "kind: InitConfiguration\n", facts: {disk: {/var/lib/kubelet: {free: 5368709120}}}, want: ["fail DiskSpace: below 10%"]}
- case: two eviction-hard arguments add up
  config: |
    kind: InitConfiguration
    nodeRegistration:
      kubeletExtraArgs:
      - {name: eviction-hard, value: nodefs.available<60%}
      - {name: eviction-hard, value: memory.available<100Mi}
  want: ["fail DiskSpace: below 60%"]
- case: one threshold drops the other defaults
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    evictionHard: {memory.available: 100Mi}
  facts: {disk: {/var/lib/kubelet: {free: 5368709120}}}
- {case: the images' disk, facts: {runtime: {root: /data}, disk: {/data: {free: 12884901888}}}, want: ["warn DiskSpace: imagefs.available"]}
- {case: the images' disk on a new node, config: "kind: InitConfiguration\n", facts: {runtime: {root: /data}, disk: {/data: {free: 12884901888}}}, want: ["fail DiskSpace: imagefs.available"]}
- {case: few inodes, config: "kind: InitConfiguration\n", facts: {disk: {/var/lib/kubelet: {inodes: 1000, freeInodes: 49}}}, want: ["fail DiskSpace: nodefs.inodesFree"]}
- case: below a soft threshold
  config: "kind: InitConfiguration\n---\nkind: KubeletConfiguration\nevictionSoft: {nodefs.available: 9Ti}\nevictionSoftGracePeriod: {nodefs.available: 1m}\n"
  want: ["fail DiskSpace: nodefs.available in its evictionSoft"]
- {case: no room for etcd's log, config: "kind: InitConfiguration\n", facts: {disk: {/var/lib/etcd: {free: 63000000}}}, want: ["fail DiskSpace: etcd does not start"]}
