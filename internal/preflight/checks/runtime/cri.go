package runtime

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var ready = &check.Check{
	Name: "CRI", Severity: finding.Error,
	Summary: "The container runtime answers at its CRI socket, and is ready. kubeadm's own check misses a dead runtime in 1.31 to 1.34, and on any upgrade before 1.35.",
	Remedy:  "start the runtime with its CRI plugin enabled, or correct nodeRegistration.criSocket",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Runtime},
	Judge:   judgeReady,
}

// runtimeIsSilent is why the other checks of the runtime are skipped when this one fails.
const runtimeIsSilent = "the container runtime does not answer, which the check CRI reports"

func judgeReady(h *check.Host) {
	if h.LeftToInstaller() {
		return
	}
	switch runtime, err := facts.Runtime.Get(h); {
	case err != nil:
		h.Fail("the container runtime cannot be used: %v", err)
	case runtime.NotReady != "":
		h.Fail("%s at %s is not ready: %s", runtime.Name, runtime.Socket, runtime.NotReady)
	default:
		h.Pass("%s %s is ready at %s", runtime.Name, runtime.Version, runtime.Socket)
	}
}
