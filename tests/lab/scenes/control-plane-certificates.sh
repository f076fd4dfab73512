# A control plane needs an endpoint, and the cluster's certificates: uploaded ones, or copies.
# nodes 2
cluster; join_file 2 control-plane
kube -n kube-system get cm kubeadm-config -o yaml | sed '/^  \(uid\|resourceVersion\):/d' >/run/stored.yaml
sed /controlPlaneEndpoint/d /run/stored.yaml | kube replace -f -
must_fail 'no controlPlaneEndpoint' node 2
kube replace -f - </run/stored.yaml

kube -n kube-system patch secret kubeadm-certs --type json -p '[{"op": "remove", "path": "/data/etcd-ca.key"}]'
must_fail 'lack etcd-ca\.key' node 2; fresh 2
kube -n kube-system delete secret kubeadm-certs
must_fail 'no Secret kubeadm-certs' node 2

KEY='' join_file 2 control-plane
copy() { for file; do on 1 cat "$PKI/$file" | put 2 "$PKI/$file"; done; }
copy {ca,front-proxy-ca,etcd/ca}.{crt,key} sa.pub; must_fail 'sa\.key' node 2
copy sa.key; must_pass node 2
