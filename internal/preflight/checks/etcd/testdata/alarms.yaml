- case: none
  config: &joins |
    kind: JoinConfiguration
    discovery: {file: {kubeConfigPath: /etc/discovery.conf}}
    controlPlane: {certificateKey: abababababababababababababababababababababababababababababababab, localAPIEndpoint: {advertiseAddress: 192.0.2.10}}
- {case: no space, config: *joins, facts: {etcd: {statuses: {"https://192.0.2.1:2379": {alarms: [NOSPACE]}}}}, want: ["fail EtcdAlarms: defragment"]}
- case: a member is corrupt
  files: &member {/etc/kubernetes/kubelet.conf: "", /etc/kubernetes/manifests/kube-apiserver.yaml: ""}
  facts: {etcd: {statuses: {"https://192.0.2.1:2379": {alarms: [CORRUPT]}}}, membership: {answer: 4}}
  want: ["warn EtcdAlarms: replace the member"]
