# kube-proxy looks for the API server on loopback, where kubespray runs a proxy that this worker lacks.
# nodes 2
CLUSTER='apiServer: {certSANs: [127.0.0.1]}' cluster; join_file 2
kube -n kube-system get cm kube-proxy -o yaml | sed 's|server: https://.*|server: https://127.0.0.1:6443|' | kube replace -f -
serves() { on 2 'iptables-save | grep -q 10.96.0.1/'; }
runs() { kube -n kube-system get pods --field-selector spec.nodeName=node2 -l k8s-app=kube-proxy | grep -q 1/1; }
for_real() { start 2 && lab network && eventually runs && for _ in {1..20}; do serves && return; sleep 1; done; serves; }
must_fail '127\.0\.0\.1:6443' node 2

kube delete node node2; kube -n kube-system delete pods --field-selector spec.nodeName=node2 --force; fresh 2
on 2 systemd-run socat TCP-LISTEN:6443,bind=127.0.0.1,fork TCP:node1:6443
must_pass node 2
