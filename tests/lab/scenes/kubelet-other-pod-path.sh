# The kubelet looks for static pods where kubeadm writes none.
KUBELET='staticPodPath: /etc/kubelet.d' init_file; must_fail 'StaticPodPath.*kubelet\.d' node 1
