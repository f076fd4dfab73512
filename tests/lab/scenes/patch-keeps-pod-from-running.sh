# A patch leaves a valid pod, which this node cannot run. The last one asks only for what is there.
patch etcd 'spec: {securityContext: {runAsUser: 1000}}'; fails 'user 1000'
patch kube-scheduler 'spec: {securityContext: {runAsNonRoot: true}}'; fails runAsNonRoot
patch kube-scheduler 'spec: {hostNetwork: false}'; fails hostNetwork
patch kube-apiserver 'spec: {containers: [{name: kube-apiserver, resources: {limits: {memory: 512m}}}]}'; fails 512m
patch kube-apiserver 'spec: {nodeSelector: {node-role.kubernetes.io/control-plane: ""}}'; fails nodeSelector
patch etcd 'spec: {runtimeClassName: kata}'; fails RuntimeClass
profile='securityContext: {seccompProfile: {type: Localhost, localhostProfile: site.json}}'
patch etcd "spec: {$profile}"; fails site.json
put 1 /var/lib/kubelet/seccomp/site.json <<<'{"defaultAction": "SCMP_ACT_ALLOW"}'
NODE='kubeletExtraArgs: [{name: node-labels, value: disk=ssd}]' patch etcd "spec: {$profile, nodeSelector: {kubernetes.io/os: linux, disk: ssd}}"
must_pass node 1
