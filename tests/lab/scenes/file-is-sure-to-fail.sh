# Each of these files passes kubeadm's validation and starts every program, and the cluster does not work.
api authorization-mode RBAC; fails 'Node and RBAC'
api advertise-address 127.0.0.1; fails 'no pod reaches'
api kubelet-preferred-address-types internalip; fails address-types
api kubelet-client-key ''; fails kubelet-client-key
CLUSTER='etcd: {local: {extraArgs: [{name: listen-client-urls, value: ""}]}}' init_file; fails 'without TLS'
CLUSTER='scheduler: {extraVolumes: [{name: site, hostPath: etc, mountPath: /site}]}' init_file; fails relative
KUBELET='contentType: application/protobuf' init_file; fails contentType
KUBELET='registerNode: false' init_file; fails registerNode
KUBELET='podPidsLimit: 5' init_file; fails podPidsLimit
init_file; sed -i 's/kubeletHealthCheck: [0-9]*s/kubeletHealthCheck: 0s/' "$LAB_SHARED/node1.yaml"; fails kubeletHealthCheck
api etcd-servers http://127.0.0.1:2379; fails etcd-unreachable
api service-cluster-ip-range 10.100.0.0/16; fails 10.96.0.10
CLUSTER='certificateValidityPeriod: 1s' init_file; fails certificateValidityPeriod
