package model

import (
	"path"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Pod is a static pod that patches have changed. Only the nodes that a patch wrote have a position.
type Pod struct {
	Root, Container *yamldoc.Node
	Line            *CommandLine
	Mounts          Mounts
}

// Security returns a field of the container's securityContext, or else of the pod's.
func (p *Pod) Security(field string) *yamldoc.Node {
	if own := p.Container.Get("securityContext", field); own.IsSet() {
		return own
	}
	return p.Root.Get("spec", "securityContext", field)
}

// IsRootless reports whether kubeadm gives each static pod a user of its own.
func (v *View) IsRootless() bool { return v.Cluster.Get("featureGates.RootlessControlPlane").IsTrue() }

// ExtraArgs returns the arguments that the file gives a static pod or, where the patches are known, the file and those.
func (v *View) ExtraArgs(component catalog.Component) Args {
	if pod := v.Pods[component]; pod != nil {
		return slices.DeleteFunc(slices.Clone(pod.Line.Args), func(arg Arg) bool { return arg.Entry == nil })
	}
	return ArgsOf(v.Cluster.Get(SectionPath(component) + ".extraArgs"))
}

// HasPatchedImage reports whether a patch has replaced a component's image.
func (v *View) HasPatchedImage(component catalog.Component) bool {
	pod := v.Pods[component]
	return pod != nil && pod.Container.Get("image").Pos.Line > 0
}

// RunsUsualImage reports whether a component is known to be Kubernetes's own build, with no further plugins. A registry is taken for a mirror.
func (v *View) RunsUsualImage(component catalog.Component) bool {
	return !v.HasPatches() && !v.HasPatchedImage(component)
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
