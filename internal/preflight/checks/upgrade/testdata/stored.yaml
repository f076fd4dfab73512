- case: a worker
  options: &worker {operation: upgrade-node}
  files: &joined {/etc/kubernetes/kubelet.conf: ""}
  want: ["pass StoredConfiguration: kubelet.conf reads"]
  findings: []
- {case: a control plane without admin.conf, options: {operation: upgrade-apply}, files: *joined, want: ["fail StoredConfiguration: admin.conf does not exist"]}
- case: refused credentials
  options: *worker
  files: *joined
  facts: {stored-document: {kubeadm-config: {error: the client certificate expired}}}
  want: ["fail StoredConfiguration: the client certificate expired"]
- case: a broken document
  options: *worker
  files: *joined
  facts: {stored-document: {kubelet-config: "a: ["}}
  want: ["fail StoredConfiguration: configmap/kubelet-config is broken"]
- case: the kubelet is judged by the document that it will be given, and not by the one that it has
  options: *worker
  files:
    <<: *joined
    /var/lib/kubelet/config.yaml: "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\nmaxPods: -1\n"
  facts: {stored-document: {kubelet-config: "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\nfeatureGates: {AppArmor: true}\n"}}
  findings: [unknown-gate configmap/kubelet-config:3]
- case: kubeadm 1.35 takes the pause image out of the flags
  version: 1.35.2
  options: *worker
  files: &paused {<<: *joined, /var/lib/kubelet/kubeadm-flags.env: 'KUBELET_KUBEADM_ARGS="--pod-infra-container-image=pause --v=2"'}
  findings: []
- {case: kubeadm 1.36 does not, options: *worker, files: *paused, findings: [unknown-flag /var/lib/kubelet/kubeadm-flags.env:1]}
