package structure

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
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

var unknownKind = &rule.Rule{
	ID:       "unknown-kind",
	Severity: finding.Error,
	Summary:  "A document has no kind, or one that its reader does not know.",
	Detail:   "A kubeadm file may hold kubeadm's five kinds, KubeletConfiguration and KubeProxyConfiguration. Every other kind goes into a file of its own.",
	Bad:      "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfig\n",
	Good:     rule.Cluster,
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
			Remedy("read the warnings about unknown names with that in mind")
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
	case !p.ByKubeadm && len(input.AsChoices()) > 0 && d.APIVersion == "":
		return "add apiVersion and kind or, for a file that has none, say what it is with --as, as in --as patch"
	case d != p.Documents[0] && d.APIVersion == "":
		return "add apiVersion and kind or, if it continues the document above, remove the '---'"
	}
	return "add apiVersion and kind at the top level"
}
