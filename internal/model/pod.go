package model

import (
	"path"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Pod is a static pod that patches have changed. Only the nodes that a patch wrote have a position.
type Pod struct {
	Root, Container *yamldoc.Node
	Line            *CommandLine
	Mounts          Mounts
}

// RunsOtherImage reports whether a patch has replaced a component's image, which may then have other flags and plugins.
func (v *View) RunsOtherImage(component catalog.Component) bool {
	pod := v.Pods[component]
	return pod != nil && pod.Container.Get("image").Pos.Line > 0
}

// ContainerMounts reads what a container of a pod sees. A volume that is not the node's has no HostPath.
func ContainerMounts(pod, container *yamldoc.Node) Mounts {
	hostPaths := map[string]*yamldoc.Node{}
	for _, volume := range pod.At("spec.volumes").Items() {
		hostPaths[volume.Get("name").Str()] = volume.Get("hostPath")
	}
	mounts := Mounts{Partial: pod.At("spec.volumes").Broken || container.Get("volumeMounts").Broken}
	for _, item := range container.Get("volumeMounts").Items() {
		m := Mount{Name: item.Get("name").Str(), Path: item.Get("mountPath").Str(), ReadOnly: item.Get("readOnly").IsTrue()}
		host, found := hostPaths[m.Name]
		if mounts.Partial = mounts.Partial || !found || host.Broken || m.Path == ""; found && host.Get("path").Str() != "" {
			m.HostPath = path.Join(host.Get("path").Str(), item.Get("subPath").Str())
			// The item takes the form of one of extraVolumes.
			m.Item = new(*item)
			m.Item.Children = []*yamldoc.Node{item.Get("name"), item.Get("mountPath"), item.Get("readOnly")}
			if kind := *host.Get("type"); !item.Get("subPath").IsSet() {
				kind.Name = "pathType"
				m.Item.Children = append(m.Item.Children, &kind)
			}
		}
		mounts.All = append(mounts.All, m)
	}
	return mounts
}
