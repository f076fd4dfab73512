# Before there is a cluster, a firewall drops the API server's port over IPv6.
# nodes 2
# network ipv6
drop 1 6443; init_file; must_fail '6443/tcp .* 2001:db8::11 .*iptables' fleet
