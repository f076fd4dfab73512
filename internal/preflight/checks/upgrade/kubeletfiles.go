package upgrade

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var kubeletFiles = &check.Check{
	Name: "KubeletFiles", Own: true, Severity: finding.Error,
	Summary: "The kubelet's config.yaml and kubeadm-flags.env exist, in the form that kubeadm can back up and edit. kubeadm itself notices a fault in them only after it has upgraded the control plane.",
	Remedy:  "restore the file, or write both files again with 'kubeadm init phase kubelet-start --config FILE'",
	When:    upgrades,
	Needs:   []check.Need{facts.Text, facts.Path},
	Judge:   judgeKubeletFiles,
}

// judgeKubeletFiles follows WriteKubeletConfigFiles:
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/phases/upgrade/postupgrade.go
func judgeKubeletFiles(h *check.Host) {
	const prefix = "KUBELET_KUBEADM_ARGS="
	h.Pass("kubeadm can back up and edit the kubelet's files")
	if err := facts.Path.Err(h, model.KubeletConfigPath); err != nil && !skips(h, "kubelet-config") {
		h.Fail("kubeadm cannot back up the kubelet's file: %v", err)
	}
	release := h.Kubeadm.Release
	movesSocket := h.View.UsesInstanceFile() && !facts.Exists(h, model.KubeletInstancePath) && !catalog.SocketIsOnlyInTheInstanceFile.In(release)
	if (!movesSocket || skips(h, "kubelet-config")) && (!model.UpgradeCleansFlagsFile(release) || skips(h, "post-upgrade")) {
		return
	}
	text, err := facts.Text.Get(h, preflight.KubeadmFlagsFile)
	switch flags, ok := strings.CutPrefix(strings.TrimSpace(text), prefix); {
	case err != nil:
		h.Fail("kubeadm %s edits the kubelet's flags, and cannot read them: %v", release, err)
	case !ok:
		h.Fail("kubeadm %s edits %s, which has to begin with %s", release, preflight.KubeadmFlagsFile, prefix).Remedy("remove everything before that text from the file, comments too")
	case strings.Trim(flags, "\" \t") == "" && !catalog.UpgradeTakesEmptyFlagsFile.In(release):
		h.Fail("kubeadm %s edits %s, and stops if that has no flag", release, preflight.KubeadmFlagsFile).Remedy("add --container-runtime-endpoint with the runtime's socket to the file")
	}
}
