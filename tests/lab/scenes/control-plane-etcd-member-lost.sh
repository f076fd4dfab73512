# One of three control planes is lost, and is still a member of etcd. Then a second goes, and the quorum with it.
# nodes 4
cluster; join 2 control-plane; join 3 control-plane
fresh 3; kube delete node node3
PROVE= must_warn 'node3.*dead' node 1
must_fail "still has the member node3" node 3
fresh 3; join_file 4 control-plane; must_fail 'node3.*dead' node 4
printf '%s\n' 'apiVersion: kubeadm.k8s.io/v1beta4' 'kind: UpgradeConfiguration' 'timeouts: {etcdAPICall: 10s, kubernetesAPICall: 15s}' >"$LAB_SHARED/upgrade.yaml"
for_real() { on 1 timeout 90 kubeadm upgrade node phase control-plane --config /shared/upgrade.yaml 2>"$LAB_SHARED/why"; }
must_fail 'node3.*dead' upgrade 1
fresh 2; eventually on 1 'grep -qs "lost leader\|stepped down" /var/log/pods/*etcd*/etcd/*.log'
must_fail 'lost its quorum' upgrade 1
