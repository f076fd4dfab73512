- case: there is room
  config: &joins |
    kind: JoinConfiguration
    discovery: {file: {kubeConfigPath: /etc/discovery.conf}}
    controlPlane: {certificateKey: abababababababababababababababababababababababababababababababab, localAPIEndpoint: {advertiseAddress: 192.0.2.10}}
  want: ["pass EtcdQuota: 10 MiB of 2.0 GiB"]
- {case: nearly four fifths, config: *joins, facts: {etcd: {statuses: {"https://192.0.2.1:2379": {size: 799, quota: 1000}}}}}
- {case: four fifths, config: *joins, facts: {etcd: {statuses: {"https://192.0.2.1:2379": {size: 800, quota: 1000}}}}, want: ["warn EtcdQuota: of its quota"]}
- {case: full, config: *joins, facts: {etcd: {statuses: {"https://192.0.2.1:2379": {size: 1000, quota: 1000}}}}, want: ["fail EtcdQuota: of its quota"]}
- {case: the quota is not known, config: *joins, facts: {etcd: {statuses: {"https://192.0.2.1:2379": {size: 1000}}}}, want: ["skip EtcdQuota: does not tell"]}
