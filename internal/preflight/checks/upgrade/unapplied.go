package upgrade

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/drift"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
)

var unappliedSettings = &check.Check{
	Name: "UnappliedSettings", Own: true, Severity: finding.Warning,
	Summary: "On a node that is already in the cluster, the static pods and the kubelet run with the settings in kubeadm's configuration file and its patches. kubeadm reads that file only at init, so a later change to it has no effect by itself.",
	Remedy:  "upload the file with 'kubeadm init phase upload-config all --config FILE', then run 'kubeadm upgrade node' on each node and restart its kubelet",
	When: check.When{Text: "a member whose file describes the cluster", Holds: func(p *preflight.Plan) bool {
		return p.Is(preflight.Member) && p.File.Cluster != nil && !p.File.Cluster.Implied
	}},
	Needs: driftNeeds,
	Judge: judgeUnappliedSettings,
}

func judgeUnappliedSettings(h *check.Host) {
	if dir := h.PatchDirectory(); dir != "" && len(h.Patches) == 0 {
		h.Skip("%s has no patches to read, and they may have changed any setting", dir)
		return
	}
	h.Pass("the node has the settings of %s", h.File.Name)
	report := func(path string, lacking []drift.Difference) {
		if len(lacking) > 0 {
			h.Warn("%s lacks these settings of %s: %s", path, h.File.Name, listed(lacking, "it has"))
		}
	}
	// One file may serve several hosts, so its InitConfiguration says nothing of this one.
	shared := *h.File
	shared.Init = nil
	node := nodeOf(h, &shared)
	for _, component := range model.StaticPods {
		path := preflight.Manifest(string(component))
		if manifest := tree(h, path); manifest.IsSet() && shared.CommandLine(component) != nil {
			report(path, node.Unapplied(component, manifest))
		}
	}
	if h.File.Kubelet != nil && kubeletFile(h).IsSet() && h.KubeletSources.File != nil {
		report(model.KubeletConfigPath, drift.Kubelet(patched.Kubelet(h.File, h.Patches).Root, h.KubeletSources.File.KubeletOf(nil), h.File.Kubeadm))
	}
}
