package kubelet

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var service = &check.Check{
	Name: "Service-Kubelet", Severity: finding.Warning,
	Summary: "The kubelet's service is enabled. From 1.35 the name is printed as Service-kubelet.",
	Remedy:  "run systemctl enable kubelet",
	When:    check.InitOrJoin,
	Needs:   []check.Need{enabled},
	Judge:   judgeService,
}

func judgeService(h *check.Host) {
	if h.Kubeadm.Has(&catalog.LowerCaseServiceName) {
		h = h.Named("Service-kubelet")
	}
	switch isEnabled, err := enabled.Get(h); {
	case h.LeftToInstaller() || h.Unknown(preflight.Warn, err):
	case isEnabled:
		h.Pass("the kubelet's service is enabled")
	default:
		h.Warn("the kubelet's service is absent or not enabled, so it will not start after a reboot")
	}
}

var enabled = &check.Fact[bool]{Name: "kubelet-enabled", Read: probe.KubeletIsEnabled}
