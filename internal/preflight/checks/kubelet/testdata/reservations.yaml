- case: all the memory, with the threshold of eviction
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    kubeReserved: {memory: 2Gi}
    systemReserved: {memory: 1948Mi}
- case: a mebibyte more
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    kubeReserved: {memory: 2Gi}
    systemReserved: {memory: 1949Mi}
  want: ["fail Reservations: of memory"]
- case: too many CPUs on a bare host
  options: {stage: bare}
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    kubeReserved: {cpu: 4100m}
  want: ["fail Reservations: 4100m of cpu"]
- case: too much disk
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    kubeReserved: {ephemeral-storage: 91Gi}
  want: ["fail Reservations: ephemeral-storage"]
- case: a disk that an installer may replace
  options: {stage: bare}
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    kubeReserved: {ephemeral-storage: 91Gi}
  want: [warn Reservations]
- {case: a flag on a join, options: {role: worker}, files: {/etc/default/kubelet: KUBELET_EXTRA_ARGS=--system-reserved=memory=1Ei}, want: [fail Reservations]}
- case: a CPU that is not there
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    reservedSystemCPUs: "0,4"
  want: ["fail Reservations: whose CPUs are 0-3"]
- case: a NUMA node that is not there
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    memoryManagerPolicy: Static
    reservedMemory: [{numaNode: 1, limits: {memory: 100Mi}}]
  want: ["fail Reservations: NUMA node 1"]
- case: too many NUMA nodes
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    topologyManagerPolicy: best-effort
  files: {/sys/devices/system/node/online: 0-8}
  want: ["fail Reservations: 9 NUMA nodes"]
