- case: it is read
  config: &worker |
    kind: JoinConfiguration
    discovery: {bootstrapToken: {apiServerEndpoint: "api.example:6443", token: abcdef.0123456789abcdef, unsafeSkipCAVerification: true}}
  findings: []
- {case: it is gone, config: *worker, facts: {discovery: {fault: {step: reading, message: no ConfigMap}}}, want: ["fail InheritedConfiguration: no ConfigMap"]}
- {case: it is not YAML, config: *worker, facts: {discovery: {configuration: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\ndns: ["}}, want: ["fail InheritedConfiguration: holds no ClusterConfiguration"]}
- {case: it is empty, config: *worker, facts: {discovery: {kubelet: ""}}, want: ["fail InheritedConfiguration: holds no KubeletConfiguration"]}
- case: its API version is gone
  config: *worker
  facts: {discovery: {configuration: "apiVersion: kubeadm.k8s.io/v1beta2\nkind: ClusterConfiguration\n"}}
  want: ["fail InheritedConfiguration: v1beta2"]
- case: the kubelet would refuse its part, of which kubeadm drops a field
  config: *worker
  facts: {discovery: {kubelet: "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\nnoSuchField: 1\nfeatureGates: {NoSuchGate: true}\n"}}
  findings: ["unknown-gate configmap/kubelet-config:4"]
- case: a gate that the cluster's release has, and this host's kubelet has not
  version: 1.34.3
  config: *worker
  facts:
    discovery:
      configuration: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nkubernetesVersion: v1.33.4\n"
      kubelet: "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\nfeatureGates: {PodDisruptionConditions: true}\n"
  findings: ["unknown-gate configmap/kubelet-config:3"]
- case: a new API server would refuse a flag, and kubeadm only mentions a gate of its own
  config: |
    kind: JoinConfiguration
    discovery: {file: {kubeConfigPath: /etc/discovery.conf}}
    controlPlane: {}
  facts: {discovery: {configuration: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nfeatureGates: {Gone: true}\napiServer: {extraArgs: [{name: no-such-flag, value: x}]}\n"}}
  findings: ["unknown-flag the cluster's stored configuration:4"]
