# cluster-info is private, so a token finds nothing. A discovery file works if it has the right CA and comes with a token.
# nodes 2
cluster; kube -n kube-public delete rolebinding kubeadm:bootstrap-signer-clusterinfo
join_file 2; must_fail 'cluster-info' node 2

discovery() { sed -i "/^discovery:/{n;s|.*|  {file: {kubeConfigPath: /shared/discovery.conf}, $1}|}" "$LAB_SHARED/node2.yaml"; }
kubeconfig() { echo "{apiVersion: v1, kind: Config, clusters: [{name: '', cluster: {server: 'https://node1:6443', certificate-authority-data: $(on 1 base64 -w0 "$1")}}]}" >"$LAB_SHARED/discovery.conf"; }
discovery "tlsBootstrapToken: $TOKEN"; must_fail 'discovery\.conf' node 2
kubeconfig $PKI/etcd/ca.crt; must_fail 'expected CA has not signed' node 2
kubeconfig $PKI/ca.crt; discovery ''; must_fail 'no credentials' node 2
discovery "tlsBootstrapToken: $TOKEN"; must_pass node 2
