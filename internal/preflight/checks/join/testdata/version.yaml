- case: all alike
  config: &worker |
    kind: JoinConfiguration
    discovery: {bootstrapToken: {apiServerEndpoint: "api.example:6443", token: abcdef.0123456789abcdef, unsafeSkipCAVerification: true}}
- {case: two minors behind, config: *worker, facts: {discovery: {configuration: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nkubernetesVersion: v1.34.3"}}, want: ["fail ClusterVersion: joins no cluster older than 1.35"]}
- case: the kubelet is ahead
  config: *worker
  facts: {discovery: {version: v1.35.2, configuration: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nkubernetesVersion: v1.35.2"}}
  want: ["warn ClusterVersion: not supported ahead of the API server's v1.35.2"]
- {case: kubeadm is behind, config: *worker, facts: {discovery: {configuration: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nkubernetesVersion: v1.37.0"}}, want: ["warn ClusterVersion: older than the cluster's"]}
- {case: the kubelet is three behind, config: *worker, facts: {kubelet-version: Kubernetes v1.33.1}}
- {case: the kubelet is four behind, config: *worker, facts: {kubelet-version: Kubernetes v1.32.1}, want: ["warn ClusterVersion: more than three minor versions behind"]}
- case: a planned cluster counts too
  options: {role: worker, planned: {host: first, config: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nkubernetesVersion: v1.34.3"}}
  want: ["fail ClusterVersion: the cluster is at v1.34.3"]
