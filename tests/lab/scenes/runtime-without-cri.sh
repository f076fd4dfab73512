# containerd has the file that Docker's package brings, which switches the CRI off.
runtime 1 '1a disabled_plugins = ["io.containerd.grpc.v1.cri"]'
init_file; must_fail disabled_plugins node 1
