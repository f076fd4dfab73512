# Every setting that could stop the kubelet is made, and the node has what it needs.
on 1 'cd /proc/sys; echo 1 >vm/overcommit_memory; echo 0 >vm/panic_on_oom; echo 10 >kernel/panic; echo 1 >kernel/panic_on_oops
  echo 1000000 >kernel/keys/root_maxkeys; echo 25000000 >kernel/keys/root_maxbytes
  ln -s /etc/kubernetes/manifests /etc/kubelet.d; busybox hostname Node_1'
echo '{"policyName":"none","defaultCpuSet":"","checksum":1353318690}' | put 1 /var/lib/kubelet/cpu_manager_state
credential_provider 1; on 1 ln -s /bin/true /opt/providers/none
# A proxy has the endpoint's port, a program has etcd's metrics port on another address, and a reset has left the pods' bridge.
on 1 "systemd-run busybox nc -ll -p 8443 -e busybox nc node1 6443; systemd-run busybox httpd -f -p $(address 1):2381
  ip link add cni1 type bridge; ip address add 10.244.200.1/24 dev cni1; ip route add 10.244.201.0/24 via $(address 2)"
ENDPOINT=node1:8443 NODE="name: node1
  kubeletExtraArgs: [{name: node-ip, value: $(address 1)}]" KUBELET='protectKernelDefaults: true
staticPodPath: /etc/kubelet.d
reservedSystemCPUs: "0"
kubeReserved: {memory: 1Gi}
maxPods: 7' init_file
must_pass node 1
! warnings node | grep RangeOverlap || result "WRONG: what a reset leaves is an overlap"
