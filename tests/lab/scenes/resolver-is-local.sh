# The host's only resolver is a dnsmasq on loopback, which in CoreDNS's pod is CoreDNS.
echo 'nameserver 127.0.0.1' | put 1 /etc/resolv.conf
init_file; must_fail 'CoreDNS' node 1
