facts:
  discovery:
    server: api.example:6443
    version: v$VERSION
    configuration: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nkubernetesVersion: v$VERSION\ncontrolPlaneEndpoint: api.example"
    kubelet: "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\ncgroupDriver: systemd"
    proxyServer: https://api.example:6443
  node: {"*": none}
  uploaded:
    files: {ca.crt: x, ca.key: x, front-proxy-ca.crt: x, front-proxy-ca.key: x, etcd-ca.crt: x, etcd-ca.key: x, sa.key: x, sa.pub: x}
