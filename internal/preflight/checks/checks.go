// Package checks lists every check of a host. Each is one value in one file of a topic's package.
package checks

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/checks/cluster"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/checks/etcd"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/checks/files"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/checks/join"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/checks/kubelet"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/checks/machine"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/checks/network"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/checks/runtime"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/checks/upgrade"
)

// All lists the checks in the order of their results: kubeadm's, and then our own.
func All() []*check.Check {
	var kubeadms, own []*check.Check
	for _, c := range slices.Concat(
		machine.Checks,
		cluster.Checks,
		join.Checks,
		etcd.Checks,
		network.Checks,
		files.Checks,
		runtime.Checks,
		kubelet.Checks,
		upgrade.Checks,
	) {
		if c.Own {
			own = append(own, c)
		} else {
			kubeadms = append(kubeadms, c)
		}
	}
	return append(kubeadms, own...)
}
