package files

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/checkname"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/preflight/checks.go

var fileAvailable = &check.Check{
	Name: "FileAvailable-<path>", Severity: finding.Error,
	Summary: "The manifests, kubeconfigs and CA certificate that kubeadm will write do not exist yet.",
	Remedy:  "if the file is left from an earlier init or join, run kubeadm reset on this host",
	Usual: []string{
		"FileAvailable--etc-kubernetes-manifests-kube-apiserver.yaml",
		"FileAvailable--etc-kubernetes-manifests-kube-controller-manager.yaml",
		"FileAvailable--etc-kubernetes-manifests-kube-scheduler.yaml",
		"FileAvailable--etc-kubernetes-manifests-etcd.yaml",
		"FileAvailable--etc-kubernetes-kubelet.conf",
		"FileAvailable--etc-kubernetes-bootstrap-kubelet.conf",
		"FileAvailable--etc-kubernetes-pki-ca.crt",
	},
	When:  check.InitOrJoin,
	Needs: []check.Need{facts.Path},
	Judge: judgeFileAvailable,
}

func judgeFileAvailable(h *check.Host) {
	for _, path := range unwrittenFiles(h) {
		h := h.Named(checkname.ForPath("FileAvailable", path))
		switch err := facts.Path.Err(h, path); {
		case h.OnlyForNewNodes():
		case probe.IsMissing(err):
			h.Pass("%s does not exist yet", path)
		case !h.Unknown(preflight.Fail, err):
			h.Fail("%s exists already, and kubeadm has to create it", path)
		}
	}
}

func controlPlaneManifests() []string {
	return []string{preflight.Manifest("kube-apiserver"), preflight.Manifest("kube-controller-manager"), preflight.Manifest("kube-scheduler")}
}

// unwrittenFiles lists the files that must not exist yet.
func unwrittenFiles(h *check.Host) []string {
	var files []string
	if h.Step == preflight.Join {
		files = []string{preflight.KubeletConf, preflight.BootstrapKubeletConf}
	}
	switch {
	case h.ControlPlane:
		files = append(append(files, controlPlaneManifests()...), preflight.Manifest("etcd"))
	case h.Step == preflight.Join:
		files = append(files, h.CACertPath())
	}
	return files
}
