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
	Summary: "The kubeconfig that kubeadm will use, which is admin.conf on a control plane and kubelet.conf elsewhere, reads the ConfigMaps kubeadm-config and kubelet-config.",
	Remedy:  "kubeadm reports each of these causes as a missing ConfigMap; remove the one that is named here",
	When:    upgrades,
	Needs:   []check.Need{facts.StoredDocument, facts.Path},
	Judge:   judgeStoredConfiguration,
}

func judgeStoredConfiguration(h *check.Host) {
	kubeconfig := facts.UpgradeKubeconfig(h)
	if probe.IsMissing(facts.Path.Err(h, kubeconfig)) {
		h.Fail("%s does not exist, and kubeadm reads the cluster's configuration with it", kubeconfig).
			Remedy("restore it, or join the host to the cluster in place of upgrading it")
		return
	}
	for _, slot := range []kubeapi.Slot{kubeapi.ClusterConfiguration, kubeapi.KubeletConfiguration} {
		text, err := facts.StoredDocument.Get(h, slot.ConfigMap)
		if err != nil {
			h.Fail("with %s, kubeadm %v", kubeconfig, err)
			return
		}
		if _, err := input.Parse(slot.String(), []byte(text), "").Document(slot.Kind); err != nil {
			h.Fail("%v", err).Remedy("mend it with 'kubectl -n kube-system edit configmap %s'", slot.ConfigMap)
		}
	}
	h.Pass("%s reads the cluster's configuration", kubeconfig)
}
