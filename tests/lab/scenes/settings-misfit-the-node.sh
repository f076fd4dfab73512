# Each setting is valid, and the first node cannot start with it.
etcd() { CLUSTER="etcd: {local: {extraArgs: [{name: $1, value: \"$2\"}]}}" init_file; }
etcd initial-cluster-state existing; fails 'no cluster to join'
etcd quota-backend-bytes 65536; fails 'counts bytes'
KUBELET=$'cgroupsPerQOS: false\nenforceNodeAllocatable: [none]' init_file; fails cgroupsPerQOS
NODE='kubeletExtraArgs: [{name: root-dir, value: data/kubelet}]' init_file; fails relative
on 1 'mkdir -p /var/lib/kubelet/device-plugins && mount -t tmpfs -o ro tmpfs /var/lib/kubelet/device-plugins'; init_file; fails device-plugins
on 1 'iptables -I INPUT -p tcp --dport 10250 -j REJECT'; must_fail 10250 node 1
