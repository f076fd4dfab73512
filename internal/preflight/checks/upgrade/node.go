package upgrade

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

var nodeObject = &check.Check{
	Name: "NodeObject", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The cluster has a Node under the name in this host's kubelet.conf.",
	Remedy:  "restart the kubelet so that it registers its Node again, and give a control-plane node its label and taint back; kubeadm itself reports this fault as a missing ConfigMap",
	When:    upgrades,
	Needs:   []check.Need{facts.StoredDocument, facts.CertifiedName, facts.OwnNode},
	Judge:   judgeNodeObject,
}

func judgeNodeObject(h *check.Host) {
	if skipsUnread(h) {
		return
	}
	name, source := h.Membership.Name, "the name in "+preflight.KubeletConf
	if unnamed := facts.CertifiedName.Err(h); unnamed != nil {
		source = "the host's name"
		h.FailIf(readsNode(h) && !catalog.EveryUpgradeReadsTheNode.In(h.Kubeadm.Release), "%s does not tell the node's name: %v", preflight.KubeletConf, unnamed).
			Remedy("restore the file and the certificate that it names; " + newKubeletConf)
	}
	switch node, err := facts.OwnNode.Get(h, name); {
	case h.Unknown(preflight.FailIf(readsNode(h)), err):
	case node.Missing:
		h.FailIf(readsNode(h), "the cluster has no Node %s, which is %s", words.Quote(name), source)
	default:
		h.Pass("the cluster has the Node %s", words.Quote(name))
	}
}

// readsNode reports whether kubeadm's upgrade looks the Node up.
func readsNode(h *check.Host) bool {
	return h.ControlPlane || catalog.EveryUpgradeReadsTheNode.In(h.Kubeadm.Release)
}
