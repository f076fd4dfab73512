// Package kubelet has the checks of the kubelet against its node.
package kubelet

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
)

// Checks lists them.
var Checks = []*check.Check{
	swap,
	kubeletVersion,
	service,
	failSwapOn,
	resolvConf,
	failCgroupV1,
}
