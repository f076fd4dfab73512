package patches

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

func (c patching) volumes(list *yamldoc.Node) {
	names := expect.Seen{}
	for _, volume := range list.Items() {
		if name := volume.Get("name"); expect.Value(c.Pass, patchedPod, name, "the volume a name") && expect.Label(c.Pass, patchedPod, name) {
			names.Once(c.Pass, patchedPod, name, name.Str())
		}
		var sources []string
		for _, entry := range volume.Entries() {
			if entry.Name != "name" && !entry.Broken {
				sources = append(sources, entry.Name)
			}
		}
		switch source := expect.AtMostOne(c.Pass, patchedPod, volume, sources...); {
		case source == nil:
		case source.Name == "hostPath":
			if path := source.Get("path"); path.IsZero() {
				expect.Missing(c.Pass, patchedPod, path, "the path on the node").Unless(c.alone().If(c.Patch.Type == input.StrategicPatch && !path.IsSet()))
			}
			expect.HostPathType(c.Pass, patchedPod, source.Get("type"))
		case slices.Contains([]string{"configMap", "secret", "persistentVolumeClaim", "csi", "ephemeral"}, source.Name):
			c.apiObject(source)
		}
	}
}

// apiObject reports what only the API server can supply. Older kubelets take the pod, and then cannot get the object.
func (c patching) apiObject(n *yamldoc.Node) {
	if n.IsSet() && c.isStatic() {
		c.ReportKey(patchedPod, n, "a static pod cannot use objects of the API").Remedy("put the data on the node, and mount it with a hostPath")
	}
}

// volumeSet is what a pod's containers can mount.
type volumeSet struct {
	list *yamldoc.Node
	// now and before hold the names with and without this file.
	now, before map[string]bool
	replaced    bool
}

func (c patching) mounts(list *yamldoc.Node, volumes volumeSet) {
	paths := expect.Seen{}
	for _, mount := range list.Items() {
		name, path := mount.Get("name"), mount.Get("mountPath")
		if expect.Value(c.Pass, patchedPod, path, "the path in the container") {
			paths.Once(c.Pass, patchedPod, path, path.Str())
		}
		switch {
		case name.IsZero():
			expect.Missing(c.Pass, patchedPod, name, "the name of the volume to mount").
				Unless(rule.Flags.If(c.Patch.Type == input.StrategicPatch && !name.IsSet() && c.isStatic() && !c.real))
		case name.Broken || volumes.list.Broken || volumes.now[name.Str()] || volumes.now[""]:
		case volumes.before[name.Str()]:
			c.Report(patchedPod, volumes.list, "the patch drops the volume %s, which is still mounted", words.Show(name)).
				Remedy("use a strategic patch, which adds to the list, or remove the mount too")
		default:
			c.Report(patchedPod, name, "neither kubeadm's defaults nor this patch have a volume %s", words.Show(name)).
				Remedy("add it under volumes, unless extraVolumes or another patch does").Unless((rule.Flags.If(c.isStatic() && !c.real) | c.alone()).If(!volumes.replaced))
		}
	}
}
