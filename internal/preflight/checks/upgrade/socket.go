package upgrade

import (
	"cmp"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

var runtimeSocket = &check.Check{
	Name: "RuntimeSocket", Own: true, Severity: finding.Error,
	Summary: "kubeadm can find the socket of this node's container runtime, which it reads from an annotation of the Node or from the kubelet's instance-config.yaml, depending on its release. The kubelet keeps the same socket after the upgrade.",
	Remedy:  "write 'containerRuntimeEndpoint: SOCKET' into " + model.KubeletInstancePath,
	When:    upgrades,
	Needs:   []check.Need{facts.StoredDocument, facts.OwnNode, facts.Text},
	Judge:   judgeRuntimeSocket,
}

// judgeRuntimeSocket follows GetNodeRegistration:
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/util/config/cluster.go
func judgeRuntimeSocket(h *check.Host) {
	if skipsUnread(h) {
		return
	}
	name := h.Membership.Name
	node, unread := facts.OwnNode.Get(h, name)
	_, err := facts.InstanceSocket(h)
	usesInstance := h.View.UsesInstanceFile()
	switch {
	case unread != nil || node.Missing:
		h.Skip("the Node could not be read")
	case usesInstance && err != nil && !probe.IsMissing(err):
		h.Fail("the kubelet's instance file cannot be read: %v", err)
	case node.Socket == "" && readsNode(h) && (!usesInstance || err != nil) && !catalog.UpgradeDetectsTheSocket.In(h.Kubeadm.Release):
		lacks := "the Node " + words.Quote(name) + " has no annotation " + facts.SocketAnnotation
		if usesInstance {
			lacks += ", and " + model.KubeletInstancePath + " does not exist"
		}
		h.Fail("%s, so kubeadm does not know its runtime's socket", lacks).
			Remedy("run 'kubectl annotate node %s %s=%s'", name, facts.SocketAnnotation, cmp.Or(h.Socket(), "SOCKET"))
	default:
		judgeKeptSocket(h)
	}
}

// judgeKeptSocket finds a socket that stands only in the file that kubeadm is about to write anew.
func judgeKeptSocket(h *check.Host) {
	const field = "containerRuntimeEndpoint"
	now := kubeletFile(h).Get(field).Str()
	next := h.Kubelet.Written(field).Str()
	// A new instance file gets the flag's value, or else an empty one.
	if instance, err := facts.InstanceSocket(h); h.View.UsesInstanceFile() && !h.Kubelet.HasFlag(field) {
		if next = instance; err != nil && catalog.SocketIsOnlyInTheInstanceFile.In(h.Kubeadm.Release) {
			next = now // kubeadm looks for the runtime
		}
	}
	next = cmp.Or(next, "unix:///run/containerd/containerd.sock")
	place := func(socket string) string { return strings.TrimPrefix(strings.TrimPrefix(socket, "unix://"), "/var") }
	if now == "" || h.Kubelet.HasFlag(field) || h.Stored == nil || place(now) == place(next) {
		h.Pass("kubeadm finds the runtime's socket")
		return
	}
	failure := h.Fail("the kubelet has the runtime's socket %s only from %s, and the upgrade would write %s there", words.Quote(now), model.KubeletConfigPath, words.Quote(next))
	if !h.View.UsesInstanceFile() {
		failure.Remedy("add --container-runtime-endpoint=%s to %s", now, preflight.KubeadmFlagsFile)
	}
}
