# A list of controllers has replaced kubeadm's, so no token is signed.
# nodes 2
CLUSTER='controllerManager: {extraArgs: [{name: controllers, value: "*,tokencleaner"}]}' UNSIGNED=1 cluster
join_file 2; must_fail 'lacks bootstrapsigner' node 2
