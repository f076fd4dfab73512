package kubelet

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var failCgroupV1 = &check.Check{
	Name: "FailCgroupV1", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The host has cgroup v2, or the kubelet of the version to deploy accepts v1.",
	Remedy:  "boot with the kernel parameter systemd.unified_cgroup_hierarchy=1, or set failCgroupV1: false in the KubeletConfiguration",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Cgroups, facts.KubeletVersion},
	Judge:   judgeFailCgroupV1,
}

func judgeFailCgroupV1(h *check.Host) {
	release := h.Kubernetes.Release
	if !h.IsUpgrade() {
		release = min(release, facts.KubeletRelease(h))
	}
	setting, known := h.Kubelet.Setting("failCgroupV1")
	refuses := setting.IsTrue()
	if !h.Kubelet.Written("failCgroupV1").IsSet() {
		byDefault, _ := input.KubeletType.Default("failCgroupV1", catalog.Nearest(release))
		refuses = byDefault == "true"
	}
	switch {
	case h.Unknown(preflight.FailIf(refuses && known), facts.Cgroups.Err(h)):
	case facts.Cgroups.Value(h).V2:
		h.Pass("the host has cgroup v2")
	case refuses:
		h.FailBySetting(known, "the host has cgroup v1, and with failCgroupV1 the kubelet %s does not start", release)
	default:
		h.Pass("the host has cgroup v1, which the kubelet %s accepts with these settings", release)
	}
}
