# In a cluster with no IPv4, the faults of a join are found, and sound joins work.
# nodes 3
# network ipv6
ENDPOINT="[$(address 1)]:6443"
cluster; join_file 3; join_file 2 control-plane
undrop() { on 1 "ip6tables -D INPUT ! -i lo -p tcp --dport $1 -j DROP"; }

drop 1 6443; must_fail '\[2001:db8::11\]:6443 does not answer' node 3; undrop 6443
drop 1 2380; PROVE= must_fail '\[2001:db8::11\]:2380' node 2; undrop 2380
etcdctl member add lost --learner --peer-urls "'https://[2001:db8::99]:2380'" >/dev/null
must_fail 'learner.*2001:db8::99' node 2
etcdctl member remove "$(etcdctl member list | grep ::99 | cut -d, -f1)"; fresh 2

must_pass node 3
must_pass node 2
PROVE= must_pass node 1
