# The kubelet's unit names a proxy, which kubeadm's own environment does not. Then it makes an exception for the cluster.
# nodes 2
cluster; join_file 2
echo "HTTPS_PROXY=http://$LAB_BRIDGE:3128" | put 2 /etc/default/kubelet
must_fail 'kubelet will use the proxy' node 2

fresh 2
printf 'HTTPS_PROXY=http://%s:3128\nNO_PROXY=node1\n' "$LAB_BRIDGE" | put 2 /etc/default/kubelet
must_pass node 2
