# Package pki has the cases with real certificates.
- {case: a new node, config: &init "kind: InitConfiguration\n", want: ["pass ExistingCertificates: reuse 0"]}
- {case: an empty CA, config: *init, files: {/etc/kubernetes/pki/ca.crt: ""}, want: ["fail ExistingCertificates: ca.crt cannot be used"]}
- case: another directory
  config: "kind: ClusterConfiguration\ncertificatesDir: /ssl\n"
  files: {/etc/kubernetes/pki/ca.crt: "", /ssl/etcd/peer.key: ""}
  want: ["fail ExistingCertificates: /ssl/etcd/peer.key is there without"]
- {case: a skipped phase, config: "kind: InitConfiguration\nskipPhases: [certs]\n", want: [pass ExistingCertificates]}
- {case: half a pair that kubeadm passes over, config: "kind: InitConfiguration\nskipPhases: [certs/etcd-peer]\n", files: {/etc/kubernetes/pki/etcd/peer.key: ""}, want: ["warn ExistingCertificates: peer.key is there without"]}
- {case: no configuration, files: {/etc/kubernetes/pki/ca.crt: ""}, want: [skip ExistingCertificates]}
