# The runtime takes its pause image from the site's registry, which lacks it at first.
# sample no
registry
sandbox() {
  echo "[host.'http://$REGISTRY']" | put 1 /etc/containerd/certs.d/site.example/hosts.toml
  registries 1 "config_path = '/etc/containerd/certs.d'"
  on 1 "echo '$LAB_BRIDGE site.example' >>/etc/hosts"; runtime 1 "s|$LAB_PAUSE|site.example/pause:1|"
}
init_file
sandbox; must_fail 'SandboxImage .*site\.example/pause:1' node 1
fresh 1; publish pause pause:1; sandbox; must_pass node 1
