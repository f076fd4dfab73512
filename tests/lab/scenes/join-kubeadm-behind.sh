# kubeadm and the kubelet are a minor behind the cluster.
# nodes 2
# release 1.33
new_kubeadm 1; new_kubelet 1; cluster
on 2 ctr -n k8s.io images import - <"$LAB_HOME/$LAB_NEXT/images.tar" >/dev/null
join_file 2; must_warn 'older than the cluster' node 2
