- case: it has one
  config: &joins |
    kind: JoinConfiguration
    discovery: {file: {kubeConfigPath: /etc/discovery.conf}}
    controlPlane: {certificateKey: abababababababababababababababababababababababababababababababab, localAPIEndpoint: {advertiseAddress: 192.0.2.10}}
- {case: it has none, config: *joins, facts: {discovery: {configuration: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\n"}}, want: ["fail StableEndpoint: no controlPlaneEndpoint"]}
- {case: it will have none, options: {role: control-plane, planned: {host: first, config: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\n"}}, want: ["fail StableEndpoint: no controlPlaneEndpoint"]}
- {case: nothing tells, options: {role: control-plane}, want: ["skip StableEndpoint: not known"]}
