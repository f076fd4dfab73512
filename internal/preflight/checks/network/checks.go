// Package network has the checks of a host's ports, addresses, names and routes.
package network

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
)

// Checks lists them.
var Checks = []*check.Check{
	firewalld,
	ports,
	apiProxy,
	rangeProxies,
	hostname,
	forwarding,
	ipForwarding,
	rangeOverlap,
	bridgeNetfilter,
	advertiseAddress,
	endpoint,
	listeners,
	kernelModules,
	ownTraffic,
	ownProxy,
	forwardPolicy,
}
