package patches

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/apis/core/validation/validation.go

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

func (c patching) isStatic() bool { return input.TargetKind(c.Patch.Target) == "Pod" }

// object checks a patched Pod, Deployment or DaemonSet. before names the volumes that it had without this file.
func (c patching) object(root *yamldoc.Node, before map[string]bool) {
	if name := root.Get("metadata", "name"); expect.Value(c.Pass, patchedPod, name, "the object its name") {
		expect.Subdomain(c.Pass, patchedPod, name)
	}
	if namespace := root.Get("metadata", "namespace"); !namespace.IsZero() || !c.isStatic() {
		expect.Label(c.Pass, patchedPod, namespace)
	}
	c.metadata(root.Get("metadata"))
	spec := root.Get("spec")
	if !c.isStatic() {
		c.workload(spec)
		spec = spec.Get("template", "spec")
	}
	c.podSpec(spec, before)
	if c.isStatic() {
		c.controlPlanePod(root)
	}
}

// controlPlanePod finds the settings that a valid pod may have, and that a static pod of kubeadm's does not run with.
func (c patching) controlPlanePod(root *yamldoc.Node) {
	if network := root.At("spec.hostNetwork"); network.IsFalse() {
		c.Report(patchedPod, network, "the component has to be in the host's network, where kubeadm and its probes look for it").Remedy("remove the setting")
	}
	for _, container := range root.At("spec.containers").Items() {
		if container.Get("name").Str() != c.Patch.Target || patched.IsOwn(container.Get("image")) || c.real && c.Context.Cluster.IsRootless() {
			continue
		}
		// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/kubelet/kuberuntime/security_context_others.go
		pod := model.Pod{Root: root, Container: container}
		if nonRoot := pod.Security("runAsNonRoot"); nonRoot.IsTrue() && pod.Security("runAsUser").IsZero() && !pod.Security("runAsUser").Broken {
			c.Report(patchedPod, nonRoot, "the component's image runs as root, so with runAsNonRoot the kubelet does not start it").
				Remedy("remove the setting, or give a runAsUser that can read the component's files").Unless(c.alone() | rule.Flags.If(!c.real))
		}
	}
}

func (c patching) metadata(metadata *yamldoc.Node) {
	c.labels(metadata.Get("labels"))
	for _, annotation := range metadata.Get("annotations").Entries() {
		expect.LabelKey(c.Pass, patchedPod, annotation, "annotation", strings.ToLower(annotation.Name))
	}
}

func (c patching) labels(labels *yamldoc.Node) {
	for _, label := range labels.Entries() {
		expect.LabelKey(c.Pass, patchedPod, label, "label", label.Name)
		expect.LabelValue(c.Pass, patchedPod, label, "label", label.Str())
	}
}

func (c patching) workload(spec *yamldoc.Node) {
	expect.AtLeast(c.Pass, patchedPod, spec.Get("replicas"), 0)
	c.metadata(spec.At("template.metadata"))
	expect.OneOf(c.Pass, patchedPod, spec.At("template.spec.restartPolicy"), "", "Always")
	expect.OneOf(c.Pass, patchedPod, spec.At("updateStrategy.type"), "", "RollingUpdate", "OnDelete")
	if kind := spec.At("strategy.type"); expect.OneOf(c.Pass, patchedPod, kind, "", "RollingUpdate", "Recreate") && kind.Str() == "Recreate" && spec.At("strategy.rollingUpdate").IsSet() {
		c.Report(patchedPod, kind, "Recreate cannot stand beside rollingUpdate, which kubeadm sets").Remedy("add 'rollingUpdate: null'")
	}
	expect.Value(c.Pass, patchedPod, spec.Get("selector"), "the selector that kubeadm sets")
	labels, byKey := spec.At("template.metadata.labels"), map[string]*yamldoc.Node{}
	for _, label := range labels.Entries() {
		byKey[label.Name] = label
	}
	for _, wanted := range spec.At("selector.matchLabels").Entries() {
		if label := cmp.Or(byKey[wanted.Name], labels); (label == labels || label.Text != wanted.Text) && !label.Broken && !wanted.Broken {
			c.Report(patchedPod, ownOf(wanted, label), "the selector and the pods' labels differ in %s", words.Quote(wanted.Name)).Remedy("leave that label as it is")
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
	expect.OneOf(c.Pass, patchedPod, spec.Get("restartPolicy"), "", "Always", "OnFailure", "Never")
	if policy := spec.Get("dnsPolicy"); expect.OneOf(c.Pass, patchedPod, policy, "", "ClusterFirst", "ClusterFirstWithHostNet", "Default", "None") && policy.Str() == "None" {
		expect.Value(c.Pass, patchedPod, spec.At("dnsConfig.nameservers"), "a name server under dnsConfig, as the dnsPolicy is None")
	}
	c.labels(spec.Get("nodeSelector"))
	c.security(spec.Get("securityContext"))
	expect.Tolerations(c.Pass, patchedPod, spec.Get("tolerations"), catalog.APIServer.GateReleases(expect.ComparisonGate).Has(c.Release))
	if account := spec.Get("serviceAccountName"); !account.IsZero() {
		c.apiObject(account)
	}

	volumes := spec.Get("volumes")
	c.volumes(volumes)
	expect.Value(c.Pass, patchedPod, spec.Get("containers"), "the pod its container, or leave containers out of the patch")
	// The configuration's extraVolumes are gone too once none of kubeadm's own is left.
	replaced := c.Patch.Type != input.StrategicPatch && !slices.ContainsFunc(volumes.Items(), func(v *yamldoc.Node) bool { return !patched.IsOwn(v) })
	names, mountable := expect.Seen{}, volumeSet{volumes, namesOf(volumes), before, replaced}
	for _, container := range slices.Concat(spec.Get("containers").Items(), spec.Get("initContainers").Items()) {
		c.container(container, names)
		c.mounts(container.Get("volumeMounts"), mountable)
	}
}
