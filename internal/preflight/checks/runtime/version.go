package runtime

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var runtimeVersion = &check.Check{
	Name: "ContainerRuntimeVersion", Severity: finding.ErrorOrWarning,
	Summary: "The container runtime is new enough to tell the kubelet its cgroup driver, by the CRI call RuntimeConfig. An older one gives a warning, and the check fails if the runtime cannot be asked.",
	Remedy:  "install containerd 2.0, CRI-O 1.28 or a later one",
	When: check.When{Text: "all but reset, from 1.35", Holds: func(p *preflight.Plan) bool {
		return p.RunsKubelet() && p.Kubeadm.Has(&catalog.RuntimeVersionIsChecked)
	}},
	Needs: []check.Need{facts.Runtime},
	Judge: judgeRuntimeVersion,
}

func judgeRuntimeVersion(h *check.Host) {
	if h.LeftToInstaller() {
		return
	}
	switch runtime, err := facts.Runtime.Get(h); {
	case err != nil:
		h.Fail("the container runtime cannot be asked for its RuntimeConfig").Remedy("fix what the check CRI reports")
	case runtime.HasRuntimeConfig:
		h.Pass("%s %s has the call RuntimeConfig", runtime.Name, runtime.Version)
	default:
		h.Warn("%s %s lacks the call RuntimeConfig, which a coming kubelet will need", runtime.Name, runtime.Version)
	}
}
