# An image comes from a mirror with a CA of its own and a password. Each of the two is wrong once, and then both are right. containerd 1.6 also needs a table [host].
# sample no
registry tls password; publish etcd
mirror() {
  forget 1 etcd
  printf 'server = "https://%s"\n%s\n%s\n' "$REGISTRY" "$1" "${3-[host]}" | put 1 /etc/containerd/certs.d/registry.k8s.io/hosts.toml
  registries 1 "config_path = '/etc/containerd/certs.d'
    [@.configs.'$REGISTRY'.auth]
    username = 'lab'
    password = '$2'"
}
init_file
mirror '' secret; must_fail 'does not trust' node 1
fresh 1; mirror 'ca = "/shared/registry.crt"' wrong; must_fail 401 node 1
[ "$LAB_CONTAINERD" != 1.6 ] || { fresh 1; mirror 'ca = "/shared/registry.crt"' secret ''; must_fail 'needs a table' node 1; }
fresh 1; mirror 'ca = "/shared/registry.crt"' secret; must_pass node 1
