package structure

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var documentTopic = rule.Topic{
	Title: "Documents and API versions",
	Rules: []*rule.Rule{emptyDocument, unknownKind, duplicateKind, apiVersion, deprecatedAPIVersion, unknownRelease},
	Check: checkDocuments,
}

var emptyDocument = &rule.Rule{
	ID:       "empty-document",
	Severity: finding.Error,
	Summary:  "The file, or one of its documents, is empty.",
	Detail: "kubeadm cuts a file at each `---` before it parses. A comment or blank line above the first `---` or below the last " +
		"is then a document without a kind, and kubeadm stops. That is where templates put `ansible_managed`.",
	Bad:  "# Ansible managed\n---\n" + rule.Cluster,
	Good: "---\n# Ansible managed\n" + rule.Cluster,
}

var duplicateKind = &rule.Rule{
	ID:       "duplicate-kind",
	Severity: finding.Error,
	Summary:  "A kubeadm file has two documents of one kind.",
	Detail:   "kubeadm refuses the file; it does not merge them.",
	Bad:      rule.Cluster + "clusterName: a\n---\n" + rule.Cluster + "networking: {}\n",
	Good:     rule.Cluster + "clusterName: a\nnetworking: {}\n",
}

var unknownRelease = &rule.Rule{
	ID:       "unknown-release",
	Severity: finding.Warning,
	Summary:  "The release lies outside those that this build knows.",
	Detail: "The file is checked as the nearest known release. For a newer release, unknown names stay errors unless `--allow-newer` is given. " +
		"For an older one they are warnings.",
	Bad:     rule.Cluster + "kubernetesVersion: v1.99.0\n",
	Good:    rule.Cluster + "kubernetesVersion: v1.34.3\n",
	Version: rule.OpenVersion,
}

func checkDocuments(p *rule.Pass) {
	if p.Refusal != nil {
		return
	}
	checkRelease(p)
	if !slices.ContainsFunc(p.Documents, func(d *model.Document) bool { return !d.IsEmpty() || len(d.Problems) > 0 }) {
		p.ReportAt(emptyDocument, yamldoc.Position{}, "the file is empty").Remedy("check the conditions of the template that writes it")
		return
	}
	firstOfKind := map[string]*model.Document{}
	for i, d := range p.Documents {
		switch {
		case d.Part.Root == nil || p.As != "" && d.Type == "":
		case d.IsEmpty():
			reportEmpty(p, i)
		case checkKind(p, d):
			if first := firstOfKind[d.Kind]; first == nil {
				firstOfKind[d.Kind] = d
			} else if p.ByKubeadm {
				p.ReportAt(duplicateKind, headerPlace(d, "kind"), "the file already has a %s on line %d", d.Kind, headerPlace(first, "kind").Line).
					Remedy("merge the two documents")
			}
			checkAPIVersion(p, d)
		}
	}
}

func checkRelease(p *rule.Pass) {
	place := p.Cluster.Get("kubernetesVersion").Place()
	switch {
	case p.IsNewer():
		p.ReportAt(unknownRelease, place, "%s is newer than this build knows, so it is checked as %s", max(p.WantedKubeadm, p.WantedRelease), catalog.Known().Last()).
			Remedy("update kubeadm-lint")
	case p.IsOlder():
		p.ReportAt(unknownRelease, place, "%s is older than this build knows, so it is checked as %s", p.WantedRelease, p.Release).
			Remedy("nothing has to change; a field, flag or gate that is reported as unknown may still exist in that release")
	}
}

// reportEmpty points at the separator whose removal joins the empty document to a neighbour.
func reportEmpty(p *rule.Pass, index int) {
	d := p.Documents[index]
	if len(d.Problems) > 0 || !p.ByKubeadm {
		return
	}
	content := "blank line"
	if strings.Contains(d.Text, "#") {
		content = "comment"
	}
	below := yamldoc.Position{Line: d.FirstLine + strings.Count(d.Text, "\n"), Column: 1}
	var report *rule.Report
	switch {
	case strings.HasPrefix(d.Text, "---"):
		report = p.ReportAt(emptyDocument, yamldoc.Position{Line: d.FirstLine, Column: 1}, "this '---' begins an empty document, which kubeadm refuses").
			Remedy("remove this '---'")
	case index+1 < len(p.Documents):
		report = p.ReportAt(emptyDocument, below, "the %s above this '---' is an empty document, which kubeadm refuses", content).
			Remedy("remove this '---', or move the %s below it", content)
	default:
		report = p.ReportAt(emptyDocument, yamldoc.Position{Line: d.FirstLine - 1, Column: 1}, "the %s below this '---' is an empty document, which kubeadm refuses", content).
			Remedy("remove this '---'")
	}
	report.Fix(finding.RemoveLine, "")
}

// headerPlace finds kind or apiVersion also in a document that is broken for the lack of a type.
func headerPlace(d *model.Document, key string) yamldoc.Position {
	for _, entry := range d.Root.Children {
		if strings.EqualFold(entry.Name, key) {
			return entry.Place()
		}
	}
	return d.Root.Pos
}
