# The kubelet is told of an image service and of a directory for its lock that are not there. Then a crash has left a checkpoint empty.
KUBELET='imageServiceEndpoint: unix:///run/none.sock' init_file; must_fail none.sock node 1
fresh 1; NODE='kubeletExtraArgs: [{name: lock-file, value: /run/none/lock}]' init_file; must_fail /run/none/lock node 1
fresh 1; init_file; put 1 /var/lib/kubelet/allocated_pods_state </dev/null; must_fail allocated_pods_state node 1
