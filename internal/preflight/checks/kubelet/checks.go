// Package kubelet has the checks of the kubelet against its node.
package kubelet

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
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
	unit,
	command,
	nodeName,
	nodeIP,
	tunables,
	kmsg,
	userRanges,
	cgroups,
	reservations,
	room,
	checkpoints,
	directories,
	certificates,
	credentialProviders,
	staticPodPath,
}

var onControlPlane = check.When{Text: "control planes", Holds: func(p *preflight.Plan) bool { return p.RunsKubelet() && p.ControlPlane }}
