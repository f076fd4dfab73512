# The file system of the images is below the kubelet's threshold, so the node takes no pods.
KUBELET='evictionHard: {imagefs.available: 1Ti}' init_file; must_fail imagefs.available node 1
