// Package cluster has the checks of a host's place in its cluster, and of etcd.
package cluster

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
)

// Checks lists them.
var Checks = []*check.Check{
	membership,
	externalEtcdVersion,
}
