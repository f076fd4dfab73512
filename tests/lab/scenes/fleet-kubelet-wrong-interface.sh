# A worker's kubelet reports the address of an interface that the control plane cannot reach.
# nodes 2
nat 2 172.31.0.2; echo KUBELET_EXTRA_ARGS=--node-ip=172.31.0.2 | put 2 /etc/default/kubelet
init_file; must_fail 'AddressReachable +node2 .*172\.31\.0\.2' fleet
