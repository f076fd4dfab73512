package preflight

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// PodConfigs lists the configuration files that a running static pod names, by their paths on the host.
// read gives a file's tree, or nil: an admission configuration names further files.
func PodConfigs(component catalog.Component, release catalog.Release, read func(path string) *yamldoc.Node) []model.NamedFile {
	pod := read(Manifest(string(component)))
	if pod == nil || len(pod.At("spec.containers").Items()) == 0 {
		return nil
	}
	container := pod.At("spec.containers").Items()[0]
	mounts := model.ContainerMounts(pod, container)
	line := model.RunningCommandLine(container, component, release)
	var files []model.NamedFile
	for pending := line.Configurations(); len(pending) > 0; pending = pending[1:] {
		file := pending[0]
		// With no path on the host, the file is in the image or in another kind of volume.
		if _, onNode, _ := mounts.Holder(file.Path); onNode != "" && file.IsConfiguration() && file.Kind != model.KubeconfigKind {
			files = append(files, model.NamedFile{Path: onNode, By: file.By, As: file.As, Type: "NotDirectory"})
			if root := read(onNode); root != nil {
				pending = append(pending, line.References(file, root)...)
			}
		}
	}
	return files
}
