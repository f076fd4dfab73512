- case: they answer
  config: &joins |
    kind: JoinConfiguration
    discovery: {file: {kubeConfigPath: /etc/discovery.conf}}
    controlPlane: {certificateKey: abababababababababababababababababababababababababababababababab, localAPIEndpoint: {advertiseAddress: 192.0.2.10}}
- {case: one is dropped, config: *joins, facts: {etcd: {peers: &dropped {"https://192.0.2.1:2380": {reason: does not answer}}}}, want: ["fail EtcdPeers: 2380 does not answer"]}
- {case: a dead member is reported once, config: *joins, facts: {etcd: {peers: *dropped, statuses: {"https://192.0.2.1:2379": {failure: {reason: refuses}}}}}}
