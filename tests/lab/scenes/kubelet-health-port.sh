# Another program has the port at which kubeadm waits for the kubelet.
on 1 systemd-run busybox httpd -f -p 127.0.0.1:10248
init_file; must_fail 10248 node 1
