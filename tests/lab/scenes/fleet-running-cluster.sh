# An IPv6 cluster comes up and works. Then a worker loses full-sized packets, and then its firewall rejects the kubelet's port.
# nodes 2
# network ipv6
init_file; must_pass fleet
[ -n "${PROVE:-}" ] || for_real fleet >/dev/null || give_up "the cluster did not come up"

# The first message of a new TLS connection to the kubelet fills a packet.
for_real() { kube --server https://node2:10250 --insecure-skip-tls-verify get --raw /healthz; }
must_pass fleet
on 2 "ip6tables -I INPUT -s $(address 1) -m length --length 1400:65535 -j DROP"
must_fail 'PacketSize +node2' fleet
on 2 'ip6tables -D INPUT 1; ip6tables -I INPUT ! -i lo -p tcp --dport 10250 -j REJECT'
must_fail 'PortReachable +node2 +10250' fleet
