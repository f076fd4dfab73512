# Docker's policy for forwarding, and an earlier cluster's file of the pod network. This cluster's plugin gets past both.
echo '{"cniVersion": "0.3.1", "name": "old", "plugins": [{"type": "calico"}]}' | put 1 /etc/cni/net.d/20-calico.conflist
on 1 iptables -P FORWARD DROP
init_file
PROVE= must_warn FORWARD node 1
for_real() { lab network; start 1 && works; }
must_warn 20-calico node 1
