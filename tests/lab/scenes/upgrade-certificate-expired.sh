# One certificate is about to expire, which does no harm. Then the one with which kubeadm asks etcd has expired.
cluster
reissue() {
  printf 'apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nkubernetesVersion: %s\ncertificateValidityPeriod: %s\n' "$VERSION" "$2" |
    on 1 "kubeadm certs renew $1 --config /dev/stdin" || give_up "$1 was not issued"
}
reissue front-proxy-client 240h
must_warn 'CertificateExpiry.*front-proxy-client.crt expires .* this upgrade renews it' upgrade 1

reissue etcd-healthcheck-client 1s; sleep 2
for_real() { upgrade_control_plane; }
must_fail 'CertificateExpiry.*healthcheck-client.crt expired' upgrade 1
