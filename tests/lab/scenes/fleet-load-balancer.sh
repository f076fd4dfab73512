# A load balancer stands before the API server, and the cluster comes up. Then the balancer dies.
# nodes 2
socat TCP-LISTEN:8443,fork,reuseaddr TCP:192.0.2.11:6443 2>/dev/null &
balancer=$!
ENDPOINT=192.0.2.1:8443; init_file; must_pass fleet
[ -n "${PROVE:-}" ] || for_real fleet >/dev/null || give_up "the cluster did not come up"

kill $balancer
for_real() { on 2 kubectl --kubeconfig /etc/kubernetes/kubelet.conf get node node2; }
must_fail 'EndpointReachable .*192\.0\.2\.1:8443' fleet
