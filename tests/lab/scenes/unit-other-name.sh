# The unit gives the kubelet another name than the one that kubeadm looks for.
echo 'KUBELET_EXTRA_ARGS=--hostname-override=other' | put 1 /etc/default/kubelet
init_file; must_fail "register as 'other'" node 1
