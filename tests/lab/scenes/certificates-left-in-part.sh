# Some of the certificates and keys that kubeadm reuses do not fit the others.
# sample no
made() { init_file; on 1 "kubeadm init phase certs all --config /shared/node1.yaml >/dev/null && cd $PKI && $1"; }
made 'cp front-proxy-client.key apiserver.key'; must_fail 'apiserver\.key is not the key' node 1
fresh 1; made 'rm etcd/ca.*'; must_fail 'etcd/server\.crt is from an earlier CA' node 1
fresh 1; made 'cat front-proxy-ca.crt >>ca.crt'; must_fail 'ca\.crt holds 2' node 1
fresh 1; made 'rm sa.pub'; must_fail 'sa\.pub' node 1
