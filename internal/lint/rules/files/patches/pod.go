package patches

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/config"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/common"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/files/need"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

const containerExample = "spec:\n  containers:\n    - name: "

var patchedPod = &rule.Rule{
	ID:       "patched-pod",
	Severity: finding.Error,
	Summary:  "A patch makes a pod that the kubelet or the API server refuses.",
	Detail: "kubeadm writes the result unchecked, and the component is then gone. A container under another name than kubeadm's is a new one, " +
		"and a merge patch replaces whole lists. Where kubeadm's configuration or an earlier patch may supply what is missing, this is a warning.",
	Bad:  containerExample + "apiserver\n      imagePullPolicy: Always\n",
	Good: containerExample + "kube-apiserver\n      imagePullPolicy: Always\n",
	As:   "kube-apiserver",
}

func podSpecOf(root *yamldoc.Node) *yamldoc.Node {
	if template := root.Get("spec", "template"); template.IsSet() {
		return template.Get("spec")
	}
	return root.Get("spec")
}

func namesOf(list *yamldoc.Node) map[string]bool {
	names := map[string]bool{}
	for _, item := range list.Items() {
		names[item.Get("name").Str()] = true
	}
	return names
}

func (c patching) isStatic() bool { return config.TargetKind(c.Patch.Target) == "Pod" }

// object checks a patched Pod, Deployment or DaemonSet. before names the volumes that it had without this file.
func (c patching) object(root *yamldoc.Node, before map[string]bool) {
	if name := root.Get("metadata", "name"); need.Value(c.Pass, patchedPod, name, "the object its name") {
		need.Subdomain(c.Pass, patchedPod, name)
	}
	c.metadata(root.Get("metadata"))
	spec := root.Get("spec")
	if !c.isStatic() {
		c.workload(spec)
		spec = spec.Get("template", "spec")
	}
	c.podSpec(spec, before)
}

func (c patching) metadata(metadata *yamldoc.Node) {
	c.labels(metadata.Get("labels"))
	for _, annotation := range metadata.Get("annotations").Entries() {
		common.LabelKey(c.Pass, patchedPod, annotation, "annotation", strings.ToLower(annotation.Name))
	}
}

func (c patching) labels(labels *yamldoc.Node) {
	for _, label := range labels.Entries() {
		common.LabelKey(c.Pass, patchedPod, label, "label", label.Name)
		common.LabelValue(c.Pass, patchedPod, label, "label", label.Str())
	}
}

func (c patching) workload(spec *yamldoc.Node) {
	c.AtLeast(patchedPod, spec.Get("replicas"), 0)
	c.metadata(spec.At("template.metadata"))
	c.OneOf(patchedPod, spec.At("template.spec.restartPolicy"), "", "Always")
	c.OneOf(patchedPod, spec.At("updateStrategy.type"), "", "RollingUpdate", "OnDelete")
	if kind := spec.At("strategy.type"); c.OneOf(patchedPod, kind, "", "RollingUpdate", "Recreate") && kind.Str() == "Recreate" && spec.At("strategy.rollingUpdate").IsSet() {
		c.Report(patchedPod, kind, "Recreate cannot stand beside rollingUpdate, which kubeadm sets").Remedy("add 'rollingUpdate: null'")
	}
	labels := spec.At("template.metadata.labels")
	for _, wanted := range spec.At("selector.matchLabels").Entries() {
		if label := labels.Get(wanted.Name); label.Text != wanted.Text && !label.Broken && !wanted.Broken {
			c.Report(patchedPod, ownOf(label, wanted), "the selector and the pods' labels differ in %s", rule.Quote(wanted.Name)).Remedy("leave that label as it is")
		}
	}
}

// ownOf returns the first of two nodes if this file wrote it, and otherwise the second.
func ownOf(first, second *yamldoc.Node) *yamldoc.Node {
	if patched.IsOwn(first) {
		return first
	}
	return second
}

func (c patching) podSpec(spec *yamldoc.Node, before map[string]bool) {
	c.OneOf(patchedPod, spec.Get("restartPolicy"), "", "Always", "OnFailure", "Never")
	if policy := spec.Get("dnsPolicy"); c.OneOf(patchedPod, policy, "", "ClusterFirst", "ClusterFirstWithHostNet", "Default", "None") && policy.Str() == "None" {
		need.Value(c.Pass, patchedPod, spec.At("dnsConfig.nameservers"), "a name server under dnsConfig, as the dnsPolicy is None")
	}
	c.labels(spec.Get("nodeSelector"))
	c.security(spec.Get("securityContext"))
	if c.Release >= 35 {
		need.Tolerations(c.Pass, patchedPod, spec.Get("tolerations"), "Gt", "Lt")
	} else {
		need.Tolerations(c.Pass, patchedPod, spec.Get("tolerations"))
	}
	if account := spec.Get("serviceAccountName"); !account.IsZero() {
		c.apiObject(account)
	}

	volumes := spec.Get("volumes")
	c.volumes(volumes)
	need.Value(c.Pass, patchedPod, spec.Get("containers"), "the pod its container, or leave containers out of the patch")
	names, mountable := need.Seen{}, namesOf(volumes)
	for _, container := range slices.Concat(spec.Get("containers").Items(), spec.Get("initContainers").Items()) {
		c.container(container, names)
		c.mounts(container.Get("volumeMounts"), volumes, mountable, before)
	}
}

func (c patching) volumes(list *yamldoc.Node) {
	names := need.Seen{}
	for _, volume := range list.Items() {
		if name := volume.Get("name"); need.Value(c.Pass, patchedPod, name, "the volume a name") && need.Label(c.Pass, patchedPod, name) {
			names.Once(c.Pass, patchedPod, name, name.Str())
		}
		var sources []string
		for _, entry := range volume.Entries() {
			if entry.Name != "name" {
				sources = append(sources, entry.Name)
			}
		}
		switch source := need.AtMostOne(c.Pass, patchedPod, volume, sources...); {
		case source == nil:
		case source.Name == "hostPath":
			if path := source.Get("path"); path.IsZero() {
				need.Missing(c.Pass, patchedPod, path, "the path on the node").WarnIf(c.Patch.Type == config.StrategicPatch && !path.IsSet() && !c.Patch.InOrder)
			}
			c.OneOf(patchedPod, source.Get("type"), "", "DirectoryOrCreate", "Directory", "FileOrCreate", "File", "Socket", "CharDevice", "BlockDevice")
		case slices.Contains([]string{"configMap", "secret", "persistentVolumeClaim", "csi", "ephemeral"}, source.Name):
			c.apiObject(source)
		}
	}
}

// apiObject reports what only the API server can supply. Older kubelets take the pod, and then cannot get the object.
func (c patching) apiObject(n *yamldoc.Node) {
	if n.IsSet() && c.isStatic() {
		c.ReportKey(patchedPod, n, "a static pod cannot use objects of the API").Remedy("put the data on the node, and mount it with a hostPath").WarnIf(c.Release < 34)
	}
}

func (c patching) mounts(list, volumes *yamldoc.Node, mountable, before map[string]bool) {
	// The configuration's extraVolumes are gone too once none of kubeadm's own is left.
	replaced := !slices.ContainsFunc(volumes.Items(), func(v *yamldoc.Node) bool { return !patched.IsOwn(v) }) && c.Patch.Type != config.StrategicPatch
	paths := need.Seen{}
	for _, mount := range list.Items() {
		name, path := mount.Get("name"), mount.Get("mountPath")
		if need.Value(c.Pass, patchedPod, path, "the path in the container") {
			paths.Once(c.Pass, patchedPod, path, path.Str())
		}
		switch {
		case name.IsZero():
			need.Missing(c.Pass, patchedPod, name, "the name of the volume to mount").WarnIf(c.Patch.Type == config.StrategicPatch && !name.IsSet() && c.isStatic())
		case name.Broken || volumes.Broken || mountable[name.Str()] || mountable[""]:
		case before[name.Str()]:
			c.Report(patchedPod, volumes, "the patch drops the volume %s, which is still mounted", rule.Show(name)).
				Remedy("use a strategic patch, which adds to the list, or remove the mount too")
		default:
			c.Report(patchedPod, name, "neither kubeadm's defaults nor this patch have a volume %s", rule.Show(name)).
				Remedy("add it under volumes, unless extraVolumes or another patch does").WarnIf(!replaced && (c.isStatic() || !c.Patch.InOrder))
		}
	}
}
