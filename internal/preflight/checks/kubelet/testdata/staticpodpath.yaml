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
- case: a script in the unit may make it a link
  config: "kind: InitConfiguration\n---\nkind: KubeletConfiguration\nstaticPodPath: /etc/pods\n"
  files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nExecStartPre=/opt/prepare\n"}
  want: ["warn StaticPodPath: unless an ExecStartPre"]
