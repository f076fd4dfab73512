- {case: upper case is lowered, config: "kind: InitConfiguration\n", facts: {process: {hostname: Node1}}, want: ["pass NodeName: node1"]}
- {case: an underscore, config: "kind: InitConfiguration\n", facts: &bad {process: {hostname: node_1}}, want: ["fail NodeName: 'node_1'"]}
- {case: an installer may rename it, config: "kind: InitConfiguration\n", options: {stage: bare}, facts: *bad, want: [warn NodeName]}
- case: the file gives another name
  config: &named "kind: InitConfiguration\nnodeRegistration: {name: cp1}\n"
  facts: *bad
- {case: only the kubelet gets another name, config: "kind: InitConfiguration\n", files: &override {/etc/default/kubelet: KUBELET_EXTRA_ARGS=--hostname-override=other}, facts: *bad, want: ["fail NodeName: kubeadm takes"]}
- case: too long for a label
  config: "kind: InitConfiguration\n"
  facts: {process: {hostname: node.nnnnnnnnnnnnnnnnnnnn.nnnnnnnnnnnnnnnnnnnn.nnnnnnnnnnnnnnnnn}}
  want: ["fail NodeName: 63 characters"]
- {case: the unit overrides the name, config: *named, files: *override, want: ["fail NodeName: register as 'other', but kubeadm looks for the node 'cp1'"]}
- {case: the unit drops kubeadm's flags, config: *named, files: {/etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nEnvironmentFile=\n"}, want: ["fail NodeName: register as 'node1'"]}
