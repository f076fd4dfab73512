package machine

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/preflight/checks_linux.go

var memory = &check.Check{
	Name: "Mem", Severity: finding.Error,
	Summary: "The host has at least 1700 MiB of memory.",
	Remedy:  "give the host at least 1700 MiB of memory",
	When:    check.ControlPlaneSetUp,
	Needs:   []check.Need{facts.Memory},
	Judge:   judgeMemory,
}

func judgeMemory(h *check.Host) {
	const leastMiB, message = 1700, "the host has %d MiB of memory, and a control-plane node needs %d"
	switch bytes, err := facts.Memory.Get(h); {
	case h.Unknown(preflight.Fail, err):
	case bytes>>20 < leastMiB:
		h.Fail(message, bytes>>20, leastMiB)
	default:
		h.Pass(message, bytes>>20, leastMiB)
	}
}
