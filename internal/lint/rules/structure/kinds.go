package structure

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var unknownKind = &rule.Rule{
	ID:       "unknown-kind",
	Severity: finding.Error,
	Summary:  "A document has no kind, or one that its reader does not know.",
	Detail:   "A kubeadm file may hold kubeadm's five kinds, KubeletConfiguration and KubeProxyConfiguration. Every other kind goes into a file of its own.",
	Bad:      "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfig\n",
	Good:     rule.Cluster,
}

// checkKind reports whether the document is of a kind that its file may hold.
func checkKind(p *rule.Pass, d *model.Document) bool {
	_, linted := input.ReaderOf(d.Kind)
	place := headerPlace(d, "kind")
	switch {
	case d.Kind == "" && d.Type != "":
		return false // the user has said what it is
	case d.Kind == "" && beginsWithExpression(d):
		return false // the unrendered template is the fault
	case d.Root.Kind != yamldoc.Map:
		p.ReportAt(unknownKind, place, "the document is not a mapping with an apiVersion and a kind").Remedy("%s", kindlessRemedy(p, d)).HideWords()
	case d.Kind == "":
		p.ReportAt(unknownKind, place, "the document has no kind").Remedy("%s", kindlessRemedy(p, d)).HideWords()
	case !linted && d.Type == "":
		report := p.ReportAt(unknownKind, place, "the kind %s is not known", words.Quote(d.Kind)).
			Remedy("lint only the configuration of kubeadm and of the components that it starts")
		if p.ByKubeadm {
			report.Remedy("move the document to a file of its own: kubeadm refuses kinds that are not its own")
		}
		if near := words.Nearest(d.Kind, input.FileKinds()); near != "" {
			if report.Remedy("did you mean '%s'?", near); strings.EqualFold(near, d.Kind) {
				report.Fix(finding.SetString, near)
			}
		}
	case p.ByKubeadm && !input.IsKubeadmKind(d.Kind) && d.Kind != input.KubeletKind && d.Kind != input.ProxyKind:
		p.ReportAt(unknownKind, place, "kubeadm does not read a %s", d.Kind).
			Remedy("move the document to a file of its own, and name that file in the component's extraArgs")
	default:
		return true
	}
	return false
}

func kindlessRemedy(p *rule.Pass, d *model.Document) string {
	switch {
	case !p.ByKubeadm && d.APIVersion == "":
		return "add apiVersion and kind or, for a file that has none, say what it is with --as, as in --as patch"
	case d != p.Documents[0] && d.APIVersion == "":
		return "add apiVersion and kind or, if it continues the document above, remove the '---'"
	}
	return "add apiVersion and kind at the top level"
}
