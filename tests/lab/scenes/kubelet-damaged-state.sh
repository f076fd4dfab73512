# An earlier kubelet has left an empty checkpoint, an edited one, or half of its serving certificate.
init_file
put 1 /var/lib/kubelet/memory_manager_state </dev/null
must_fail memory_manager_state node 1
fresh 1
echo '{"policyName":"none","defaultCpuSet":"","checksum":7}' | put 1 /var/lib/kubelet/cpu_manager_state
must_fail checksum node 1
fresh 1
put 1 /var/lib/kubelet/pki/kubelet.key </dev/null
must_fail kubelet.crt node 1
