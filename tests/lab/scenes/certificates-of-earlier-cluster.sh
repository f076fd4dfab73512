# The directory of certificates was removed by hand, and a kubeconfig or the kubelet's certificate was not.
# sample no
earlier() { init_file; on 1 "for phase in certs kubeconfig; do kubeadm init phase \$phase all --config /shared/node1.yaml; done >/dev/null && rm -r $PKI && $1"; }
earlier true; must_fail 'admin\.conf' node 1
fresh 1
earlier "mkdir -p /var/lib/kubelet/pki && awk '/client-.*-data/ { system(\"echo \" \$2 \" | base64 -d\") }' /etc/kubernetes/kubelet.conf >/var/lib/kubelet/pki/kubelet-client-current.pem && rm /etc/kubernetes/*.conf"
must_fail 'kubelet-client-current' node 1
