package kubelet

import (
	"cmp"
	"path"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var staticPodPath = &check.Check{
	Name: "StaticPodPath", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The kubelet's staticPodPath is the directory to which kubeadm writes the control plane's manifests.",
	Remedy:  "set the kubelet's staticPodPath to " + model.ManifestDir,
	Settles: []string{"kubelet-unreachable@staticPodPath"},
	When:    onControlPlane,
	Needs:   []check.Need{facts.Path, facts.Files, destination},
	Judge:   judgeStaticPodPath,
}

var destination = &check.Keyed[string]{Name: "destination", Read: probe.FollowLinks}

func judgeStaticPodPath(h *check.Host) {
	setting, known := h.Kubelet.Setting("staticPodPath")
	dir := path.Join("/", setting.Str())
	follow := func(dir string) string { return cmp.Or(destination.Value(h, dir), dir) }
	switch {
	case !known && setting.Str() == "":
		h.Skip("the kubelet's settings are not known here")
	case setting.Str() == "":
		h.FailBySetting(known, "the kubelet has no staticPodPath, so it starts none of the control plane's pods")
	case dir != model.ManifestDir && follow(dir) != follow(model.ManifestDir) && !isLink(h, dir):
		failUnlessPrepared(h, known, "the kubelet looks for static pods in %s, but kubeadm writes the control plane's to %s", dir, model.ManifestDir)
	default:
		h.Pass("the kubelet looks for static pods in %s", dir)
	}
}
