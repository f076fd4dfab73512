// Package machine has the checks of the user, the hardware, the kernel and the programs of a host.
package machine

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
)

// Checks lists them.
var Checks = []*check.Check{
	privilegedUser,
	cpus,
	memory,
	kubernetesVersion,
	programs,
	system,
	clock,
	diskSpace,
	etcdLatency,
}
