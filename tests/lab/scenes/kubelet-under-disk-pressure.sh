# The file system of the images is below the kubelet's threshold, so the node takes no pods.
for_real() { start 1 && takes_pods; }
KUBELET='evictionHard: {imagefs.available: 1Ti}' init_file; must_fail imagefs.available node 1
