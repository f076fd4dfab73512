# etcd runs on a host of its own, with certificates where kubespray keeps them. One of two endpoints is dead; then etcd is full.
# nodes 3
ssl=/etc/ssl/etcd/ssl
on 3 "for name in ca server healthcheck-client; do kubeadm init phase certs etcd-\$name --kubernetes-version $VERSION; done" >/dev/null
on 3 install /dev/stdin /usr/local/bin/etcd <"$LAB_HOME/$LAB_RELEASE/bin/etcd"
on 3 "systemd-run etcd --data-dir /var/lib/etcd --listen-client-urls https://0.0.0.0:2379,http://127.0.0.1:2579 --advertise-client-urls https://node3:2379 --enable-grpc-gateway=false \
  --client-cert-auth --trusted-ca-file $PKI/etcd/ca.crt --cert-file $PKI/etcd/server.crt --key-file $PKI/etcd/server.key --quota-backend-bytes 16777216"
for file in ca.crt:ca.pem healthcheck-client.crt:node-node1.pem healthcheck-client.key:node-node1-key.pem; do on 3 cat "$PKI/etcd/${file%:*}" | put 1 "$ssl/${file#*:}"; done
external() { CLUSTER="etcd: {external: {endpoints: [$1], caFile: $ssl/ca.pem, certFile: $ssl/node-node1.pem, keyFile: $ssl/node-node1-key.pem}}"; }
etcdctl() { on 1 "etcdctl --endpoints https://node3:2379 --cacert $ssl/ca.pem --cert $ssl/node-node1.pem --key $ssl/node-node1-key.pem $*"; }
eventually etcdctl endpoint health

external "'https://node3:2379'"; init_file; PROVE= must_pass node 1
external "'https://node3:2379', 'https://node3:2479'"; cluster
PROVE= must_warn '2479 refuses' node 1
join_file 2 control-plane; must_warn '2479 refuses' node 2

fresh 2; kube delete node node2 --ignore-not-found
# Over TLS, the lab's older etcdctl often gets no answer to a put.
full() { head -c 1000000 /dev/zero | tr '\0' x | on 3 etcdctl --endpoints 127.0.0.1:2579 put /filler >/dev/null; etcdctl alarm list | grep -q NOSPACE; }
eventually full
PROVE= must_fail NOSPACE upgrade 1
must_fail NOSPACE node 2
