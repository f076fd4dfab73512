# The first control plane's file gave etcd a name and a peer address, and every later control plane gets them too.
# nodes 2
cluster; join_file 2 control-plane
kube -n kube-system get cm kubeadm-config -o yaml | sed '/^  \(uid\|resourceVersion\):/d' >/run/stored.yaml
fixed() {
  sed "s|^\( *\)dataDir: .*|&\n\1extraArgs: [{name: $1, value: '$2'}]|" /run/stored.yaml | kube replace -f -
  must_fail "$1 is fixed" node 2
  fresh 2; kube delete node node2 --ignore-not-found
  etcdctl member remove "$(etcdctl member list | grep 192.0.2.12 | cut -d, -f1)"
}
fixed name node1
fixed initial-advertise-peer-urls https://192.0.2.11:2380
fixed initial-cluster node1=https://192.0.2.11:2380
fixed initial-cluster-state new
