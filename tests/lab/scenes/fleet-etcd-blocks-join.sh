# A control plane that has no join file yet cannot ask etcd, so the member's word counts.
# nodes 2
cluster; etcdctl member add lost --learner --peer-urls https://192.0.2.99:2380 >/dev/null
CONTROL_PLANES=2
for_real() { join_file 2 control-plane; start 2 && works; }
must_fail 'EtcdBlocksJoin.*192\.0\.2\.99' fleet

etcdctl member remove "$(etcdctl member list | grep 192.0.2.99 | cut -d, -f1)"
[ -z "${PROVE:-}" ] || on 2 'kubeadm reset --force --skip-phases=remove-etcd-member' >/dev/null
PROVE= must_pass fleet
