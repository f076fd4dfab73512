# containerd's root lies on an overlay, as in a container with no volume for it. The native snapshotter works there.
# sample no
move_root() {
  on 1 'ctr -n k8s.io images export /root/images.tar $(ctr -n k8s.io images ls -q | grep ^registry)'
  runtime 1 '1a root = "/usr/containerd"'
  on 1 ctr -n k8s.io images import "$@" /root/images.tar
}
init_file
move_root --no-unpack; fails 'overlay file system'
table=io.containerd.grpc.v1.cri\".containerd
[[ $LAB_CONTAINERD == 1.* ]] || table=io.containerd.cri.v1.images\"
printf '[plugins."%s]\nsnapshotter = "native"\n' "$table" | on 1 'cat >>/etc/containerd/config.toml'
move_root --snapshotter native; must_pass node 1
