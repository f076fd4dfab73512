- {case: kubeadm pulls them, config: "kind: InitConfiguration\n", facts: {image: &absent {"*": false}}, want: [pass PodImages]}
- case: the kubelet cannot pull etcd
  config: &never "kind: InitConfiguration\nnodeRegistration: {imagePullPolicy: Never}\n"
  facts: {images: &etcd {"*": [r/etcd:3]}, image: *absent, registry: &down {"*": {evidence: 3}}}
  want: ["fail PodImages: r/etcd:3"]
- {case: it may have a login, config: *never, facts: {images: *etcd, image: *absent, registry: {"*": {evidence: 2}}}, want: [warn PodImages]}
- {case: nothing uses kubeadm's pause, config: *never, facts: {image: {"registry.k8s.io/pause:3.10.2": false}}, want: [pass PodImages]}
- case: a patch brings an image
  config: "kind: InitConfiguration\npatches: {directory: /p}\n"
  files: {/p/etcd.yaml: "spec: {containers: [{name: etcd, image: r/own:1}]}"}
  facts: {image: *absent, registry: *down}
  want: ["fail PodImages: r/own:1"]
- case: a patch has the kubelet pull an image that is there
  config: "kind: InitConfiguration\npatches: {directory: /p}\n---\nkind: ClusterConfiguration\nkubernetesVersion: v1.36.8\n"
  files: {/p/kube-scheduler.yaml: "spec: {containers: [{name: kube-scheduler, imagePullPolicy: Always}]}"}
  facts: {registry: *down}
  want: ["fail PodImages: the node needs registry.k8s.io/kube-scheduler:v1.36.8, and"]
- case: the API server has every pod pull
  config: &plugin |
    kind: InitConfiguration
    ---
    kind: ClusterConfiguration
    kubernetesVersion: v1.36.8
    dns: {disabled: true}
    apiServer: {extraArgs: [{name: enable-admission-plugins, value: "NodeRestriction,AlwaysPullImages"}]}
  facts: {registry: *down}
  want: ["fail PodImages: the node needs registry.k8s.io/kube-proxy:v1.36.8, and"]
- {case: loading the image does not help, config: *plugin, facts: {registry: *down}, want: ["fail PodImages: take AlwaysPullImages out"]}
- {case: and the registry answers, config: *plugin, facts: {registry: {"*": null}}, want: [pass PodImages]}
