- case: it has a leader
  config: &joins |
    kind: JoinConfiguration
    discovery: {file: {kubeConfigPath: /etc/discovery.conf}}
    controlPlane: {certificateKey: abababababababababababababababababababababababababababababababab, localAPIEndpoint: {advertiseAddress: 192.0.2.10}}
- case: it has none
  config: *joins
  facts: {etcd: &leaderless {statuses: {"https://192.0.2.1:2379": {}}}}
  want: ["fail EtcdQuorum: lost its quorum"]
- case: which only warns a member
  files: &member {/etc/kubernetes/kubelet.conf: "", /etc/kubernetes/manifests/kube-apiserver.yaml: ""}
  facts: {etcd: *leaderless, membership: {answer: 4}}
  want: ["warn EtcdQuorum: lost its quorum"]
- {case: and fails an upgrade, options: {operation: upgrade-node}, files: *member, facts: {etcd: *leaderless}, want: ["fail EtcdQuorum: lost its quorum"]}
- case: the client port is dropped
  config: *joins
  facts: {etcd: {statuses: &dropped {"https://192.0.2.1:2379": {failure: {reason: does not answer}}}}}
  want: ["fail EtcdQuorum: 2379 does not answer"]
- {case: at an address that is a guess, config: *joins, facts: {etcd: {guessed: true, statuses: *dropped}}, want: ["warn EtcdQuorum: does not answer"]}
- case: one of two external endpoints is dead
  config: &external "kind: ClusterConfiguration\netcd: {external: {endpoints: ['https://192.0.2.1:2379']}}\n"
  facts: {etcd: {local: false, endpoints: ["https://192.0.2.1:2379", "https://b"], statuses: {"https://b": {failure: {reason: refuses}}}}}
  want: ["warn EtcdQuorum: https://b refuses"]
- {case: all are before an init, config: *external, facts: {etcd: {local: false, statuses: *dropped}}, want: ["warn EtcdQuorum: does not answer"]}
- {case: it has users of its own, config: *external, facts: {etcd: {statuses: {"https://192.0.2.1:2379": {denied: true}}}}, want: ["skip EtcdQuorum: does not tell"]}
- {case: the certificates cannot be read, config: *joins, facts: {etcd: {error: denied}}, want: ["warn EtcdQuorum: could not be made"]}
