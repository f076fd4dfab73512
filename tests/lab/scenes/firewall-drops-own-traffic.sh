# The firewall drops the API server's port for the node itself too.
on 1 iptables -I INPUT -p tcp --dport 6443 -j DROP
init_file; must_fail 6443 node 1
