# Before there is a cluster, the first control plane's firewall drops the port of etcd's peers.
# nodes 2
CONTROL_PLANES=2; drop 1 2380; init_file; must_fail 'PortReachable +node1 +2380' fleet
