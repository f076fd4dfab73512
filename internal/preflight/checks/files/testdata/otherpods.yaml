- {case: none, want: [pass OtherStaticPods]}
- {case: a backup, files: {/etc/kubernetes/manifests/etcd.yaml.bak: &etcd "metadata: {name: etcd, namespace: kube-system}"}, want: ["warn OtherStaticPods: etcd.yaml.bak"]}
- {case: a hidden one, files: {/etc/kubernetes/manifests/.etcd.yaml.swp: *etcd}}
- case: kube-vip waits for admin.conf
  version: 1.36.0
  config: &virtual "kind: ClusterConfiguration\ncontrolPlaneEndpoint: 192.0.2.100:6443\n"
  files: &vip
    /etc/kubernetes/manifests/kube-vip.yaml: |
      spec:
        containers: [{image: ghcr.io/kube-vip/kube-vip:v1, env: [{name: address, value: 192.0.2.100}, {name: vip_leaderelection, value: "true"}]}]
        volumes: [{hostPath: {path: /etc/kubernetes/admin.conf}}]
  want: ["fail OtherStaticPods: super-admin.conf"]
- {case: a kubeadm that does not need the address, version: 1.36.1, config: *virtual, files: *vip, want: [warn OtherStaticPods]}
- {case: nor does any later one, version: 1.37.0, config: *virtual, files: *vip, want: [warn OtherStaticPods]}
- {case: the host has the address, config: *virtual, files: *vip, facts: {network: {addresses: [{prefix: 192.0.2.100/32}]}}}
