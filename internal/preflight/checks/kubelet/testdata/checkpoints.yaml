- case: as the kubelet leaves them
  version: 1.34.3
  config: "kind: InitConfiguration\n"
  files: &left
    /var/lib/kubelet/cpu_manager_state: '{"policyName":"none","defaultCpuSet":"","checksum":1353318690}'
    /var/lib/kubelet/memory_manager_state: '{"policyName":"None","machineState":{},"checksum":4236770233}'
- case: another CPU policy
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    cpuManagerPolicy: static
    reservedSystemCPUs: "0"
  files: *left
  want: ["fail KubeletCheckpoints: cpu_manager_state is from the policy 'none', not 'static'"]
- {case: a policy that a join does not know, options: {role: worker}, files: {/var/lib/kubelet/cpu_manager_state: '{"policyName":"static"}'}, want: [warn KubeletCheckpoints]}
- {case: empty, options: {role: worker}, files: {/var/lib/kubelet/memory_manager_state: ""}, want: ["fail KubeletCheckpoints: memory_manager_state is damaged"]}
- {case: the unit deletes it, files: {/var/lib/kubelet/memory_manager_state: "", /etc/systemd/system/kubelet.service.d/20-site.conf: "[Service]\nExecStartPre=/bin/rm -f /var/lib/kubelet/memory_manager_state\n"}}
- {case: edited, version: 1.35.0, config: "kind: InitConfiguration\n", files: &edited {/var/lib/kubelet/cpu_manager_state: '{"policyName":"none","checksum":7}'}, want: ["fail KubeletCheckpoints: checksum"]}
- {case: a checksum of a newer form, version: 1.36.0, config: "kind: InitConfiguration\n", files: *edited}
- case: the same CPUs
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    cpuManagerPolicy: static
    reservedSystemCPUs: "0"
  files: {/var/lib/kubelet/cpu_manager_state: '{"policyName":"static","defaultCpuSet":"0-1","entries":{"pod":{"app":"2-3"}}}'}
- case: fewer CPUs
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    cpuManagerPolicy: static
    reservedSystemCPUs: "0"
  files: {/var/lib/kubelet/cpu_manager_state: '{"data":"{\"policyName\":\"static\",\"defaultCpuSet\":\"0-7\"}"}'}
  want: ["fail KubeletCheckpoints: for the CPUs 0-7, and the node has 0-3"]
- case: other reserved memory
  config: |
    kind: InitConfiguration
    ---
    kind: KubeletConfiguration
    memoryManagerPolicy: Static
    reservedMemory: [{numaNode: 0, limits: {memory: 100Mi}}]
  files: {/var/lib/kubelet/memory_manager_state: '{"policyName":"Static","machineState":{"0":{"memoryMap":{"memory":{"systemReserved":1073741824}}}}}'}
  want: ["fail KubeletCheckpoints: 1.0 GiB reserved on the NUMA node 0, not 100 MiB"]
- {case: an empty record of the pods' resources, files: {/var/lib/kubelet/allocated_pods_state: ""}, want: ["fail KubeletCheckpoints: allocated_pods_state is damaged"]}
- {case: half a record of claims, files: &claims {/var/lib/kubelet/dra_manager_state: '{"Data":'}, want: ["fail KubeletCheckpoints: dra_manager_state is damaged"]}
- {case: a kubelet that reads no claims, version: 1.33.4, files: *claims}
- {case: a whole record, files: {/var/lib/kubelet/actuated_pods_state: '{"data":"{}","checksum":1}'}}
