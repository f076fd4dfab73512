# What etcd's list of members has in the way of a new control plane. The entry that this host's own failed join left is not.
# nodes 2
cluster; join_file 2 control-plane
id() { etcdctl member list | grep -F "$1" | cut -d, -f1; }
forget() { [ -z "$(id "$1")" ] || etcdctl member remove "$(id "$1")"; }

etcdctl member add lost --learner --peer-urls https://192.0.2.99:2380 >/dev/null
PROVE= must_warn learner node 1; PROVE= must_warn learner upgrade 1
must_fail 'learner.*192\.0\.2\.99' node 2
forget 192.0.2.99; fresh 2

etcdctl member update "$(id node1)" --peer-urls https://localhost:2380
must_fail 'peer address on loopback' node 2
fresh 2; forget 192.0.2.12; kube delete node node2 --ignore-not-found
etcdctl member update "$(id node1)" --peer-urls https://192.0.2.11:2380

drop 1 2379; must_fail 2379 node 2
on 1 'iptables -D INPUT ! -i lo -p tcp --dport 2379 -j DROP'; fresh 2

etcdctl member add node2 --learner --peer-urls https://192.0.2.12:2380 >/dev/null
must_pass node 2
