package upgrade

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/drift"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// driftNeeds are the facts that a comparison with the node's files needs.
var driftNeeds = []check.Need{facts.Text, facts.Path}

func nodeOf(h *check.Host, view *model.View) drift.Node {
	return drift.Node{
		View: view, Patches: h.Patches,
		Exists: func(path string) bool { return facts.Exists(h, path) },
		Read:   func(path string) string { return facts.Text.Value(h, path) },
	}
}

// tree returns the first document of a file on the node. It is absent if the file cannot be read, which other checks report.
func tree(h *check.Host, path string) *yamldoc.Node {
	if roots := input.Parse(path, []byte(facts.Text.Value(h, path)), "").Roots(); len(roots) > 0 {
		return roots[0]
	}
	return new(yamldoc.Node)
}

// kubeletFile returns the document that kubeadm has written for the kubelet. It is absent if the kubelet runs from another.
func kubeletFile(h *check.Host) *yamldoc.Node {
	if file := h.KubeletSources.File; file != nil && file.Name != model.KubeletConfigPath {
		return new(yamldoc.Node)
	}
	return tree(h, model.KubeletConfigPath)
}

// listed names differences, each with what the other side has.
func listed(differences []drift.Difference, instead string) string {
	var parts []string
	for _, d := range differences {
		if d.Instead != "" {
			d.Setting += " (" + instead + " " + d.Instead + ")"
		}
		parts = append(parts, d.Setting)
	}
	return strings.Join(parts, ", ")
}
