package runtime

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/registry"
)

var sandbox = &check.Check{
	Name: "SandboxImage", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The container runtime has or can pull the pause image that its own configuration names. Every pod needs that image, even if kubeadm pulls another pause image.",
	Remedy:  loadRemedy,
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Runtime, setup, present, obstacle},
	Judge:   judgeSandbox,
}

func judgeSandbox(h *check.Host) {
	found, ok := setupOf(h)
	switch image := found.SandboxImage; {
	case !ok:
	case image == "":
		h.Skip("the runtime does not tell its sandbox image")
	case h.Unknown(preflight.Warn, present.Err(h, image)):
	case found.Outdated != "":
		h.Warn("%s has changed since containerd started, so it may still run with another sandbox image than %s, and other mirrors", found.Outdated, image).
			Remedy("restart containerd")
	case present.Value(h, image):
		h.Pass("the runtime has its sandbox image %s", image)
	case obstacleTo(h, image) == nil:
		h.Pass("the runtime can pull its sandbox image %s", image)
	default:
		// A member's pods run on without it.
		failure := obstacleTo(h, image)
		h.FailIf(failure.Evidence != registry.Unclear && !h.Is(preflight.Member), "no pod starts without the sandbox image %s, and %s", image, outcome(failure)).
			Remedy("set the runtime's %s to a pause image that the node has and restart it, or %s", found.SandboxSetting, loadRemedy)
	}
}
