# A mirror has the image, but containerd is not told where hosts.toml is. Then its service has a proxy that is down.
# sample no
registry; publish etcd
mirror() {
  forget 1 etcd
  on 1 "echo '$LAB_BRIDGE registry.k8s.io' >>/etc/hosts"
  echo "[host.'http://$REGISTRY']" | put 1 /etc/containerd/certs.d/registry.k8s.io/hosts.toml
}
proxied() {
  printf '[Service]\nEnvironment=HTTP_PROXY=http://%s:3128 NO_PROXY=%s\n' "$LAB_BRIDGE" "$1" | put 1 /etc/systemd/system/containerd.service.d/proxy.conf
  mirror; on 1 systemctl daemon-reload; registries 1 "config_path = '/etc/containerd/certs.d'"
}
init_file
mirror; must_fail 'etcd:' node 1
fresh 1; proxied localhost; must_fail 'proxy .*:3128' node 1
fresh 1; proxied "$LAB_BRIDGE/24"; must_pass node 1
