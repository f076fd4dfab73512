# No case gives the fact "registry" unless a registry may be asked.
- {case: the cluster is not known, want: [skip ImagePull]}
- case: all are there
  config: &plain |
    kind: ClusterConfiguration
    kubernetesVersion: v1.36.8
  want: ["pass ImagePull: registry.k8s.io/kube-proxy:v1.36.8, registry.k8s.io/coredns/coredns:v1.14.2, registry.k8s.io/pause:3.10.2, registry.k8s.io/etcd:3.6.0-0"]
- case: other repositories
  config: |
    kind: ClusterConfiguration
    kubernetesVersion: v1.36.8+own
    imageRepository: r.example
    etcd: {local: {imageRepository: e.example, imageTag: v3.6.1}}
  want: ["pass ImagePull: r.example/kube-proxy:v1.36.8_own, r.example/coredns:v1.14.2, r.example/pause:3.10.2, e.example/etcd:v3.6.1"]
- case: this kubeadm has other tags than the catalog
  config: *plain
  facts: {images: {"*": [r/pause:3.9]}, image: {"*": false, "r/pause:3.9": true}}
  want: ["pass ImagePull: has r/pause:3.9"]
- {case: one can be pulled, config: *plain, facts: {images: &one {"*": [r/etcd:3]}, image: &absent {"*": false}, registry: {"*": null}}, want: ["pass ImagePull: can pull r/etcd:3"]}
- case: two cannot
  config: *plain
  facts: {images: {"*": [r/etcd:3, r/pause:3]}, image: *absent, registry: &down {"*": {evidence: 3, reason: r is down}}}
  want: ["fail ImagePull: needs r/etcd:3, r/pause:3, and the runtime cannot pull them: r is down"]
- {case: no evidence, config: *plain, facts: {images: *one, image: *absent, registry: {"*": {evidence: 1}}}, want: ["warn ImagePull: not clear"]}
- case: kubeadm looks the version up
  config: "kind: ClusterConfiguration\nkubernetesVersion: stable-1.36\n"
  facts: {images: {"*": [r/kube-proxy:v1.36.8]}, image: *absent, registry: *down}
  want: [warn ImagePull]
- case: the add-ons are skipped
  config: "kind: InitConfiguration\nskipPhases: [addon]\n---\nkind: ClusterConfiguration\nkubernetesVersion: v1.36.8\n"
  facts: {image: {"registry.k8s.io/kube-proxy:v1.36.8": false, "registry.k8s.io/coredns/coredns:v1.14.2": false}}
  want: [pass ImagePull]
- case: Always needs the registry for what is there
  config: "kind: InitConfiguration\nnodeRegistration: {imagePullPolicy: Always}\n"
  facts: {images: *one, registry: *down}
  want: [fail ImagePull]
- {case: Never, config: "kind: InitConfiguration\nnodeRegistration: {imagePullPolicy: Never}\n", facts: {image: *absent}, want: [skip ImagePull]}
- {case: pulled, options: {pullImages: true}, facts: {images: *one, image: *absent, pull: {"*": true}}, want: ["pass ImagePull: r/etcd:3"]}
- {case: refused, options: {pullImages: true}, facts: {images: *one, image: *absent, pull: {"*": {error: not found}}}, want: ["fail ImagePull: r/etcd:3 cannot be pulled"]}
