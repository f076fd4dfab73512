package machine

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/preflight/checks.go

var cpus = &check.Check{
	Name: "NumCPU", Severity: finding.Error,
	Summary: "The host has at least 2 CPUs.",
	Remedy:  "give the host at least 2 CPUs",
	When:    check.ControlPlaneSetUp,
	Needs:   []check.Need{facts.Process},
	Judge:   judgeCPUs,
}

func judgeCPUs(h *check.Host) {
	const fewest = 2
	have, status := facts.Process.Value(h).CPUs, preflight.Pass
	if have < fewest {
		status = preflight.Fail
	}
	h.Report(status, "the number of CPUs is %d, and a control-plane node needs %d", have, fewest)
}
