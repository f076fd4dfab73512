# kubeadm's directory for backups is too small for its copy of etcd's data.
# release 1.33
cluster; new_kubeadm 1
on 1 'mkdir -p /etc/kubernetes/tmp && mount -t tmpfs -o size=8m tmpfs /etc/kubernetes/tmp'
for_real() { upgrade_control_plane; }
must_fail 'EtcdUpgrade.*/etc/kubernetes/tmp' upgrade 1

# With room again, the new API server's image is neither there nor to be had.
on 1 "umount /etc/kubernetes/tmp; ctr -n k8s.io images rm registry.k8s.io/kube-apiserver:$VERSION"
for_real() { kubeadm_preflight "$@"; }
must_fail "kube-apiserver:$VERSION" upgrade 1
