# A worker has its join file before there is a cluster. That is no fault, until the first control plane's file hands it a resolver that it lacks.
# nodes 2
init_file; HASH=$(printf '0%.0s' {1..64}) join_file 2 2>/dev/null
PROVE='' must_pass fleet

echo 'nameserver 192.0.2.1' | put 1 /etc/cluster-resolv.conf
KUBELET='resolvConf: /etc/cluster-resolv.conf' init_file
must_fail ' ResolvConf +node2' fleet
