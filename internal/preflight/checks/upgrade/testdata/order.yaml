- {case: after the control plane, options: &worker {operation: upgrade-node}, want: ["pass ControlPlaneFirst"]}
- {case: before it, options: *worker, facts: &old {server-version: v1.35.4}, want: ["fail ControlPlaneFirst: the API server is v1.35.4, and a node of 1.36 would be ahead"]}
- {case: as one host of an inventory, options: {operation: upgrade-node, role: worker}, facts: *old, want: ["warn ControlPlaneFirst"]}
- {case: a second control plane asks itself, options: *worker, files: &plane {/etc/kubernetes/manifests/kube-apiserver.yaml: ""}, facts: *old}
- case: a second control plane before the first
  options: *worker
  files: *plane
  facts: {stored-document: {kubeadm-config: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nkubernetesVersion: v1.35.4\n"}}
  want: ["fail ControlPlaneFirst: configured for v1.35.4"]
