- case: one member
  config: &joins |
    kind: JoinConfiguration
    discovery: {file: {kubeConfigPath: /etc/discovery.conf}}
    controlPlane: {certificateKey: abababababababababababababababababababababababababababababababab, localAPIEndpoint: {advertiseAddress: 192.0.2.10}}
- case: a learner is left
  config: *joins
  facts: {etcd: &learner {members: [{id: b2, name: "", learner: true, peerURLs: ["https://192.0.2.99:2380"], clientURLs: null}]}}
  want: ["fail EtcdMembers: etcdctl member remove b2"]
- case: which stops no upgrade
  options: {operation: upgrade-node}
  files: &member {/etc/kubernetes/kubelet.conf: "", /etc/kubernetes/manifests/kube-apiserver.yaml: ""}
  facts: {etcd: *learner}
  want: ["warn EtcdMembers: left by a failed join"]
- case: nor a join where etcd takes several
  config: *joins
  facts: {etcd: *learner, discovery: {configuration: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\netcd: {local: {extraArgs: [{name: max-learners, value: '2'}]}}"}}
  want: ["warn EtcdMembers: left by a failed join"]
- {case: the learner is this host's own, config: *joins, facts: {etcd: {members: [{name: "", learner: true, peerURLs: ["https://192.0.2.10:2380"]}]}}}
- {case: another host is joining, config: *joins, facts: {etcd: {members: [{learner: true}]}}, want: ["warn EtcdMembers: running learner"]}
- {case: a member never started, config: *joins, facts: {etcd: {members: [{name: ""}]}}, want: ["fail EtcdMembers: has never started"]}
- {case: this host was a member, config: *joins, facts: {etcd: {members: [{peerURLs: ["https://192.0.2.10:2380"]}]}}, want: ["fail EtcdMembers: at this host's address"]}
- {case: a peer address on loopback, config: *joins, facts: {etcd: {members: [{peerURLs: ["http://localhost:2380"]}]}}, want: ["fail EtcdMembers: member update a1"]}
- {case: a client address on loopback, config: *joins, facts: {etcd: {members: [{clientURLs: ["https://[::1]:2379"]}]}}, want: ["fail EtcdMembers: advertise-client-urls"]}
- case: a member is dead
  config: *joins
  facts: &dead {etcd: {members: [{clientURLs: ["https://b"]}], statuses: {"https://b": {failure: {reason: refuses}}}}}
  want: ["fail EtcdMembers: dead or cut off, since https://b refuses"]
- {case: in an external etcd, config: *joins, facts: {etcd: {local: false, members: [{name: ""}]}}, want: ["warn EtcdMembers: has never started"]}
- {case: kubeadm 1.36.0 upgrades only a whole etcd, version: 1.36.0, options: &upgrade {operation: upgrade-node}, files: *member, facts: *dead, want: &stops ["fail EtcdMembers: dead"]}
- {case: so does 1.32.13, version: 1.32.13, options: *upgrade, files: *member, facts: *dead, want: *stops}
- {case: and 1.33.11, version: 1.33.11, options: *upgrade, files: *member, facts: *dead, want: *stops}
- {case: and 1.34.7, version: 1.34.7, options: *upgrade, files: *member, facts: *dead, want: *stops}
- {case: and 1.35.4, version: 1.35.4, options: *upgrade, files: *member, facts: *dead, want: *stops}
- {case: a quorum does for 1.33.12, version: 1.33.12, options: *upgrade, files: *member, facts: *dead, want: &goes ["warn EtcdMembers: dead"]}
- {case: for 1.34.8, version: 1.34.8, options: *upgrade, files: *member, facts: *dead, want: *goes}
- {case: for 1.35.5, version: 1.35.5, options: *upgrade, files: *member, facts: *dead, want: *goes}
- {case: for 1.36.1, version: 1.36.1, options: *upgrade, files: *member, facts: *dead, want: *goes}
- {case: and for 1.37.0, version: 1.37.0, options: *upgrade, files: *member, facts: *dead, want: *goes}
- case: an upgrade that leaves etcd alone
  version: 1.34.3
  config: "kind: UpgradeConfiguration\nnode: {etcdUpgrade: false}\n"
  options: *upgrade
  files: *member
  facts: *dead
  want: *goes
- {case: a lone external member needs no peer address, config: *joins, facts: {etcd: {local: false, members: [{peerURLs: ["http://localhost:2380"]}]}}}
