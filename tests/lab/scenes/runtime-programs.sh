# The shim is not installed, and then runc is an empty file. At last runc is only where the runtime's options say.
# sample no
on 1 'rm -f /usr/{local/,}bin/containerd-shim-runc-v2 /opt/lab/containerd/containerd-shim-runc-v2'
init_file; must_fail containerd-shim-runc-v2 node 1
fresh 1; on 1 'rm /usr/local/bin/runc; install /dev/null /usr/local/bin/runc'
must_fail 'runc cannot be started' node 1
fresh 1; on 1 'rm /usr/local/bin/runc /usr/sbin/runc'
runtime 1 's|SystemdCgroup = true|&, BinaryName = "/opt/lab/runc/runc"|'
must_pass node 1
