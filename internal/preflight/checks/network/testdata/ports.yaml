- case: free
- case: etcd's port on 1.36
  config: &advertised |
    kind: InitConfiguration
    localAPIEndpoint: {advertiseAddress: 192.0.2.10}
  facts: {port: {":2379": {error: in use}}}
  want: [fail Port-2379]
- {case: etcd's port on 1.37, version: 1.37.0, config: *advertised, facts: {port: {"192.0.2.10:2379": {error: in use}}}, want: [fail Port-2379]}
- {case: the chosen address on 1.37, version: 1.37.0, facts: {port: {"192.0.2.10:2380": {error: in use}}}, want: [fail Port-2380]}
- case: bind-address on 1.37
  version: 1.37.0
  config: |
    kind: ClusterConfiguration
    scheduler: {extraArgs: [{name: bind-address, value: "::1"}]}
  facts: {port: {"[::1]:10259": {error: in use}}}
  want: [fail Port-10259]
- case: an etcd beside a joiner
  config: &joiner |
    kind: JoinConfiguration
    controlPlane: {certificateKey: a}
  facts: {port: {":2379": {error: in use, value: etcd (pid 7)}}}
  want: ["warn Port-2379: unless the cluster's etcd is external"]
- {case: another program beside a joiner, config: *joiner, facts: {port: {":2379": {error: in use, value: nc (pid 7)}}}, want: ["fail Port-2379: by nc (pid 7)"]}
