# A host is a member only in the cases that give it the files of one.
facts:
  stored-document:
    kubeadm-config: "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nkubernetesVersion: v$VERSION\n"
    kubelet-config: "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n"
  certified-name: node1
  own-node: {"*": {socket: "unix:///run/containerd/containerd.sock"}}
  mirror-pods:
    "*":
    - {name: kube-apiserver-node1, component: kube-apiserver, endpoint: "192.0.2.11:6443"}
    - {name: kube-controller-manager-node1}
    - {name: kube-scheduler-node1}
    - {name: etcd-node1}
  server-version: v$VERSION
  proxy-variables: {}
  lifetime: {"*": {ends: "2030-01-01", daysLeft: 200, days: 365}}
  data-size: {"*": 200000000}
