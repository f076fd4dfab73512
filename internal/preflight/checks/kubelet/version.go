package kubelet

import (
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/preflight/checks.go

var kubeletVersion = &check.Check{
	Name: "KubeletVersion", Severity: finding.Error,
	Summary: "The kubelet is installed, and is at most three minor versions older than kubeadm. On an init it is also not newer than the control plane.",
	Remedy:  "install the kubelet of the version to deploy, in a directory on PATH",
	When:    check.InitOrJoin,
	Needs:   []check.Need{facts.KubeletVersion},
	Judge:   judgeKubeletVersion,
}

func judgeKubeletVersion(h *check.Host) {
	const furthestBehind = 3
	oldest := h.Kubeadm.Release - furthestBehind
	switch installed, err := facts.InstalledKubelet(h); {
	case h.LeftToInstaller():
	case err != nil:
		h.Fail("%v", err)
	case installed.LessThan(version.MustParseSemantic(oldest.String() + ".0")):
		h.Fail("the kubelet is %s, and kubeadm %s needs %s.0 or later", installed, h.Kubeadm.Release, oldest)
	case h.Is(preflight.Init) && (installed.Major() > 1 || int(installed.Minor()) > int(h.Kubernetes.Release)):
		h.Fail("the kubelet is %s, and may not be ahead of the control plane's %s", installed, h.Kubernetes.Release)
	default:
		h.Pass("the kubelet is %s", installed)
	}
}
