# The CA's key is elsewhere. First a leaf's key is missing too, and then all is there.
# sample no
external() {
  init_file
  on 1 "for phase in certs kubeconfig; do kubeadm init phase \$phase all --config /shared/node1.yaml; done >/dev/null && cd $PKI && rm ca.key $1"
}
external apiserver-kubelet-client.key; must_fail 'apiserver-kubelet-client\.key' node 1
fresh 1; external
for_real() { on 1 'kubeadm init --config <(grep -v ^timeouts /shared/node1.yaml) --ignore-preflight-errors=all' && works; }
must_warn upload-certs node 1
