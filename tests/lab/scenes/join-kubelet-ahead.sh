# kubeadm and the kubelet are a minor ahead of the cluster. That is not supported, but it runs.
# nodes 2
# release 1.33
cluster; new_kubeadm 2; new_kubelet 2
join_file 2; must_warn 'ahead of the API server' node 2
