- {case: kubeadm's, config: "kind: InitConfiguration\n"}
- case: another
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    staticPodPath: /etc/pods
  want: ["fail StaticPodPath: in /etc/pods"]
- case: a link
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    staticPodPath: /etc/pods
  facts: {destination: {/etc/pods: /etc/kubernetes/manifests}}
  findings: []
- case: a file of its own with none
  files:
    /etc/default/kubelet: KUBELET_EXTRA_ARGS=--config=/etc/k.yaml
    /etc/k.yaml: "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n"
  want: ["fail StaticPodPath: has no staticPodPath"]
- {case: a copy, config: "kind: InitConfiguration\n", files: {/etc/kubernetes/manifests/etcd.yaml.bak: ""}, want: ["warn StaticPodPath: etcd.yaml.bak"]}
