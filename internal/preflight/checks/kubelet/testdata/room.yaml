- case: just enough CPU
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    kubeReserved: {cpu: 3350m}
- case: too little CPU
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    kubeReserved: {cpu: 3351m}
  want: ["fail StaticPodRoom: request 650m of cpu"]
- case: a patch asks for more
  config: "kind: InitConfiguration\npatches: {directory: /patches}\n"
  files: {/patches/etcd.yaml: "spec: {containers: [{name: etcd, resources: {requests: {memory: 8Gi}}}]}"}
  want: ["fail StaticPodRoom: 8.0 GiB of memory"]
- case: little memory
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    kubeReserved: {memory: 3700Mi}
  want: ["warn StaticPodRoom: leaves 296 MiB"]
- case: too few pods
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    podsPerCore: 1
  want: ["fail StaticPodRoom: at most 4 pods"]
- {case: a worker, options: {role: worker}, files: {/etc/default/kubelet: KUBELET_EXTRA_ARGS=--max-pods=1}}
- {case: a maxPods of 0 means the default, config: "kind: InitConfiguration\n---\nkind: KubeletConfiguration\nmaxPods: 0\n"}
