package catalog

// EtcdQuorumIsEnough is the change by which kubeadm goes on with an upgrade while a minority of etcd's members is away.
// The patch of 1.34 is the one that came out with those of 1.33 and 1.35.
// https://github.com/kubernetes/kubernetes/blob/v1.35.12/cmd/kubeadm/app/util/etcd/etcd.go
var EtcdQuorumIsEnough = Change{Since: 37, Backports: []Backport{{33, 12}, {34, 8}, {35, 5}, {36, 1}}}
