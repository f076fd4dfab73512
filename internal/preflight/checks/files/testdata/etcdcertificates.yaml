- case: there
  config: &external |
    kind: ClusterConfiguration
    etcd: {external: {endpoints: ["https://a"], caFile: /etc/etcd/ca.crt}}
  files: {/etc/etcd/ca.crt: ""}
- {case: absent, config: *external, want: ["fail ExternalEtcdClientCertificates: /etc/etcd/ca.crt does not exist"]}
- {case: a reset does not need them, config: *external, options: {operation: reset}}
