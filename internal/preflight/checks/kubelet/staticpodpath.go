package kubelet

import (
	"cmp"
	"path"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var staticPodPath = &check.Check{
	Name: "StaticPodPath", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The kubelet looks for static pods where kubeadm writes them, and finds no copy of a manifest there.",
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
	// The kubelet reads every file whose name does not begin with a dot, and of two pods with one name it runs one.
	// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubelet/config/file.go
	for _, file := range facts.Files.Value(h, model.ManifestDir+"/") {
		for _, component := range model.StaticPods {
			if manifest := preflight.Manifest(string(component)); file != manifest && strings.HasPrefix(file, manifest) {
				h.Warn("the kubelet also reads %s, and may run that pod in place of the one in %s", file, path.Base(manifest)).
					Remedy("move the copy out of %s", model.ManifestDir)
			}
		}
	}
}
