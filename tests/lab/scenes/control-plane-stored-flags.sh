# Every new control plane gets the stored flags: the name and the peer address of the first host's etcd, or a flag that was never applied.
# nodes 2
cluster; join_file 2 control-plane
kube -n kube-system get cm kubeadm-config -o yaml | sed '/^  \(uid\|resourceVersion\):/d' >/run/stored.yaml
stored() { sed "$1" /run/stored.yaml | kube replace -f -; }
fixed() { stored "s|^\( *\)dataDir: .*|&\n\1extraArgs: [{name: $1, value: '$2'}]|"; "${3:-must_fail}" "$1 is fixed" node 2; }
again() {
  etcdctl member remove "$(etcdctl member list | grep 192.0.2.12 | cut -d, -f1)"
  fresh 2; kube delete node node2 --ignore-not-found
}
stored 's|apiServer: {}|apiServer: {extraArgs: [{name: no-such-flag, value: x}]}|'; must_fail no-such-flag node 2; again
fixed name node1; again
fixed initial-cluster node1=https://192.0.2.11:2380; again
PROVE= fixed initial-cluster-state new
fixed initial-advertise-peer-urls https://192.0.2.11:2380 must_warn
