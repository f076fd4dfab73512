package kubelet

import (
	"cmp"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

var nodeName = &check.Check{
	Name: "NodeName", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The name under which the kubelet will register is a valid name for a Node, and is the one that kubeadm waits for.",
	Remedy:  "set nodeRegistration.name to at most 63 lower-case letters, digits, '-' and '.', or change the hostname",
	When:    check.InitOrJoin,
	Judge:   judgeNodeName,
}

func judgeNodeName(h *check.Host) {
	if h.OnlyForNewNodes() {
		return
	}
	name, fromHost := h.NodeName()
	// kubeadm validates its own idea of the name, even where a flag gives the kubelet another.
	written := cmp.Or(h.Node.Get("nodeRegistration.name").Str(), strings.ToLower(h.Hostname))
	expected := strings.ToLower(cmp.Or(model.KubeletArgs(h.Node).Value("hostname-override"), written))
	registered := strings.ToLower(cmp.Or(h.Kubelet.Flag("hostname-override").Str(), h.Hostname))
	// Without a file, a flag of kubeadm may yet give the name. An installer often sets the hostname.
	sure := !fromHost || h.Node != nil && !h.IsBare()
	switch {
	case !expect.IsSubdomain(name):
		h.FailIf(sure, "the node would be named %s, and a name may have only lower-case letters, digits, '-' and '.'", words.Quote(name))
	case !expect.IsLabelValue(name):
		h.FailIf(sure, "the node would be named %s, which is longer than the 63 characters that its label kubernetes.io/hostname may have", words.Quote(name))
	case h.Node != nil && !expect.IsSubdomain(written):
		h.FailIf(!h.IsBare(), "kubeadm takes the node's name to be %s, and refuses it", words.Quote(written))
	case h.Node != nil && registered != expected && !h.IsBare():
		// A worker's certificate is made for whatever name its kubelet has.
		h.FailIf(h.ControlPlane, "the kubelet will register as %s, but kubeadm looks for the node %s", words.Quote(registered), words.Quote(expected)).
			Remedy("make nodeRegistration.name and the kubelet's --hostname-override agree")
	default:
		h.Pass("the node will be named %s", name)
	}
}
