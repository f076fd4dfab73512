package machine

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
)

var kubernetesVersion = &check.Check{
	Name: "KubernetesVersion", Severity: finding.Warning,
	Summary: "The Kubernetes version to deploy is not of a later minor version than kubeadm.",
	Remedy:  "install the kubeadm of the version to deploy, or lower kubernetesVersion",
	When:    check.ControlPlaneSetUp,
	Judge:   judgeKubernetesVersion,
}

func judgeKubernetesVersion(h *check.Host) {
	kubeadm := h.Kubeadm.Release
	if h.Installed.Release != 0 {
		kubeadm = min(kubeadm, h.Installed.Release)
	}
	switch {
	case h.LeftToInstaller():
	case h.Kubernetes.Release > kubeadm:
		h.Warn("kubeadm %s is older than Kubernetes %s, which it is to deploy", kubeadm, h.Kubernetes.Release)
	default:
		h.Pass("kubeadm %s is not older than Kubernetes %s, which it is to deploy", kubeadm, h.Kubernetes.Release)
	}
}
