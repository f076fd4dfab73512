# The controller manager runs without a controller that a new cluster needs.
manager() { [ ! -e /run/started/1 ] || fresh 1; CLUSTER="controllerManager: {extraArgs: [{name: $1, value: \"$2\"}]}" init_file; }
dns_has_endpoints() { kube -n kube-system get endpointslices -o name | grep kube-dns || { echo "the DNS service has no endpoints" >"$LAB_SHARED/why"; false; }; }
for_real() { start 1 && works && dns_has_endpoints; }

for controller in daemonset deployment replicaset root-ca-cert-publisher nodelifecycle endpointslice; do
  manager controllers "*,bootstrapsigner,tokencleaner,-$controller"
  must_fail "$controller does not run" node 1
done

# Without this file, the controller manager hands out the CA of its kubeconfig.
manager root-ca-file ''
must_pass node 1
