# Flannel's VXLAN tunnel between two hosts works, also when one has a smaller MTU. Then a firewall drops its port.
# nodes 2
init_file; inventory; echo kube_network_plugin=flannel >>/run/hosts.ini

# The proof sends a datagram to the tunnel's port, as the kernel would.
for_real() {
  on 2 'timeout 3 socat -u UDP-RECV:8472 -' >/run/received &
  sleep 1; on 1 "head -c 1300 /dev/zero | socat -u - UDP:$(address 2):8472"; wait $!
  [ -s /run/received ]
}
must_pass fleet
on 2 ip link set eth0 mtu 1400
must_warn 'MixedMTU' fleet
on 2 iptables -I INPUT -p udp --dport 8472 -j DROP
must_fail 'PortReachable +node2 +8472/udp \(flannel\)' fleet
