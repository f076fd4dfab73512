- case: nothing is fixed
  config: &joins |
    kind: JoinConfiguration
    discovery: {file: {kubeConfigPath: /etc/discovery.conf}}
    controlPlane: {certificateKey: abababababababababababababababababababababababababababababababab, localAPIEndpoint: {advertiseAddress: 192.0.2.10}}
- case: the first host's address
  config: *joins
  facts: {discovery: {configuration: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\netcd: {local: {extraArgs: [{name: initial-advertise-peer-urls, value: 'https://192.0.2.1:2380'}]}}"}}
  want: ["warn EtcdIdentity: announces this member as https://192.0.2.10:2380"]
- case: the first host's name
  config: *joins
  facts: {discovery: {configuration: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\netcd: {local: {extraArgs: [{name: name, value: 'first'}]}}"}}
  want: ["fail EtcdIdentity: announces this member as node1"]
- case: a list without this host
  config: *joins
  facts: {discovery: {configuration: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\netcd: {local: {extraArgs: [{name: initial-cluster, value: 'first=https://192.0.2.1:2380'}]}}"}}
  want: ["fail EtcdIdentity: lacks this member"]
- case: a list with it
  config: *joins
  facts: {discovery: {configuration: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\netcd: {local: {extraArgs: [{name: initial-cluster, value: 'first=https://192.0.2.1:2380,node1=https://192.0.2.10:2380'}]}}"}}
- case: a new cluster
  config: *joins
  facts: {discovery: {configuration: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\netcd: {local: {extraArgs: [{name: initial-cluster-state, value: 'new'}]}}"}}
  want: ["fail EtcdIdentity: would not join"]
