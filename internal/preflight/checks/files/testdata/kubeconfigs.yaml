# Package pki has the cases with real certificates.
- {case: a new node, config: &init "kind: InitConfiguration\n", want: [pass ExistingKubeconfigs]}
- {case: an empty one, config: *init, facts: {kubeconfig: &empty {/etc/kubernetes/admin.conf: {error: it is empty}}}, want: ["fail ExistingKubeconfigs: admin.conf cannot be used"]}
- case: one that kubeadm does not open
  options: {operation: join}
  config: "kind: JoinConfiguration\ncontrolPlane: {}\nskipPhases: [control-plane-prepare/kubeconfig]\n---\nkind: ClusterConfiguration\n"
  facts: {kubeconfig: *empty}
  want: [warn ExistingKubeconfigs]
- {case: a worker's empty certificate, options: {role: worker}, files: {/var/lib/kubelet/pki/kubelet-client-current.pem: ""}, want: ["fail ExistingKubeconfigs: the kubelet exits"]}
