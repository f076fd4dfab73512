# No machine has the address of controlPlaneEndpoint yet, but keepalived is set up to give it to the control plane.
ENDPOINT=192.0.2.99:6443; init_file
echo 'vrrp_instance api { virtual_ipaddress { 192.0.2.99 } }' | put 1 /etc/keepalived/keepalived.conf
for_real() { on 1 ip address add 192.0.2.99/32 dev eth0 && start 1 && works; }
must_warn 'EndpointReachable .*keepalived' fleet
