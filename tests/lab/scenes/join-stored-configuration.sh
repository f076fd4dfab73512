# A joining node is judged by what the cluster stores, and by the rights that it gives a token.
# nodes 2
cluster; join_file 2
# broken OBJECT SED PATTERN changes an object of the cluster for one verdict. An empty SED deletes it.
broken() {
  kube -n kube-system get "$1" -o yaml | sed '/^  \(uid\|resourceVersion\):/d' >/run/object.yaml
  if [ -n "$2" ]; then sed "$2" /run/object.yaml | kube replace -f -; else kube -n kube-system delete "$1"; fi
  must_fail "$3" node 2
  kube replace --force -f - </run/object.yaml
  kube delete node node2 --ignore-not-found; fresh 2
}
broken cm/kubelet-config '' 'no ConfigMap kube-system/kubelet-config'
broken cm/kubeadm-config 's|kubeadm.k8s.io/v1beta4|kubeadm.k8s.io/v1beta2|' 'v1beta2'
broken cm/kubelet-config 's|^    kind: .*|&\n    kubeReserved: {memory: 4Ti}|' 'reserv'
broken cm/kubelet-config 's|^    kind: .*|&\n    featureGates: {NoSuchGate: true}|' 'NoSuchGate'
broken clusterrolebinding/kubeadm:get-nodes '' 'kubeadm:get-nodes'
broken clusterrolebinding/kubeadm:kubelet-bootstrap '' 'kubeadm:kubelet-bootstrap'

# kubeadm drops a field that it does not know.
kube -n kube-system get cm kubelet-config -o yaml | sed 's|^    kind: .*|&\n    noSuchField: true|' | kube replace -f -
must_pass node 2

# A new machine takes the name of a node that is not Ready.
fresh 2; kube apply -f - <<<'{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "node2"}}'
kube patch node node2 --subresource status -p '{"status": {"conditions": [{"type": "Ready", "status": "Unknown"}]}}'
must_warn 'not Ready' node 2
