package upgrade

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var storedConfiguration = &check.Check{
	Name: "StoredConfiguration", Own: true, Severity: finding.Error,
	Summary: "The ConfigMaps kubeadm-config and kubelet-config can be read with the kubeconfig that kubeadm will use. That is admin.conf on a control-plane node, and kubelet.conf on a worker.",
	Remedy:  "remove the cause that the message names; kubeadm itself reports any of these causes as a missing ConfigMap",
	When:    upgrades,
	Needs:   []check.Need{facts.StoredDocument, facts.Path},
	Judge:   judgeStoredConfiguration,
}

func judgeStoredConfiguration(h *check.Host) {
	kubeconfig := facts.UpgradeKubeconfig(h)
	if probe.IsMissing(facts.Path.Err(h, kubeconfig)) {
		h.Fail("%s does not exist, and kubeadm reads the cluster's configuration with it", kubeconfig).
			Remedy("restore the file or, if the host is not in the cluster yet, join it instead of upgrading it")
		return
	}
	for _, slot := range []kubeapi.Slot{kubeapi.ClusterConfiguration, kubeapi.KubeletConfiguration} {
		text, err := facts.StoredDocument.Get(h, slot.ConfigMap)
		if err != nil {
			h.Fail("with %s, kubeadm %v", kubeconfig, err)
			return
		}
		if _, err := input.Parse(slot.String(), []byte(text), "").Document(slot.Kind); err != nil {
			h.Fail("%v", err).Remedy("correct it with 'kubectl -n kube-system edit configmap %s'", slot.ConfigMap)
		}
	}
	h.Pass("%s reads the cluster's configuration", kubeconfig)
}
