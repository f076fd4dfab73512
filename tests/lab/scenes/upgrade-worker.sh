# A worker is upgraded with a comment in kubeadm-flags.env, with an edit of its kubelet's file, and before the control plane.
# nodes 2
# release 1.33
cluster; join 2
on 2 'echo "maxPods: 200" >>/var/lib/kubelet/config.yaml'
for_real() { on 2 'kubeadm upgrade node && ! grep maxPods /var/lib/kubelet/config.yaml'; }
must_warn 'HandEdits.*maxPods: 200' upgrade 2

running=$VERSION
new_kubeadm 2
on 2 "sed -i '1i # Ansible managed' /var/lib/kubelet/kubeadm-flags.env"
for_real() { on 2 kubeadm upgrade node; }
must_fail 'KubeletFiles.*has to begin with' upgrade 2
on 2 sed -i 1d /var/lib/kubelet/kubeadm-flags.env

# kubeadm lets it happen. The skew policy forbids a kubelet that is newer than the API server.
for_real() {
  on 2 kubeadm upgrade node && new_kubelet 2 && eventually eval "kube get node node2 | grep -q $VERSION"
  ! kube get --raw /version | grep -qF "$running"
}
must_fail 'ControlPlaneFirst' upgrade 2
