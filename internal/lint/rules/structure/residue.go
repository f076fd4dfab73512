package structure

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/config"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var residueTopic = rule.Topic{
	Title: "Template residue",
	Rules: []*rule.Rule{templateResidue, suspectValue},
	Check: checkSuspectValues,
}

var templateResidue = &rule.Rule{
	ID:       "template-residue",
	Severity: finding.Error,
	Summary:  "Part of the template is in the file in the place of a value.",
	Detail: "It is an unrendered `{{ }}` or `{% %}`, a Python list or dict printed as text, or Ansible's omit placeholder. " +
		"The intended setting never reaches the component.",
	Bad:  rule.Cluster + "clusterName: \"{{ cluster_name }}\"\n",
	Good: rule.Cluster + "clusterName: production\n",
}

var suspectValue = &rule.Rule{
	ID:       "suspect-value",
	Severity: finding.Warning,
	Summary:  "A value is accepted, but looks like a slip of the template.",
	Detail:   "It is Python's `None`, an empty list printed as text, a list item that holds several comma-separated values, or has white space around it.",
	Bad:      rule.Cluster + "clusterName: None\n",
	Good:     rule.Cluster + "clusterName: production\n",
}

const (
	unrenderedMessage = "a template expression was not rendered"
	noneRemedy        = "None is how a template prints a null variable: give the variable a value, or leave the field out"
)

func reportUnrendered(report *rule.Report) *rule.Report {
	return report.Remedy("lint the rendered file, and check that the value is not in a raw block, an unsafe variable or a copy task")
}

func isUnrendered(text string) bool {
	for _, marks := range [][2]string{{"{{", "}}"}, {"{%", "%}"}, {"{#", "#}"}} {
		if _, rest, ok := strings.Cut(text, marks[0]); ok && strings.Contains(rest, marks[1]) {
			return true
		}
	}
	return false
}

// reportUnrenderedLines reports the template's marks in a document that they keep from being parsed.
func reportUnrenderedLines(p *rule.Pass, d *config.Document) bool {
	before := len(p.Reports)
	for number := d.FirstLine; number <= d.FirstLine+strings.Count(d.Text, "\n"); number++ {
		line := p.Source.Line(number)
		if code, _, _ := strings.Cut(" "+line, " #"); isUnrendered(code) {
			pos := yamldoc.Position{Line: number, Column: len([]rune(line[:strings.Index(line, "{")])) + 1}
			reportUnrendered(p.ReportAt(templateResidue, pos, unrenderedMessage)).HideWords()
		}
	}
	return len(p.Reports) > before
}

// reportResidue reports a string that no template means to write, and tells whether it did.
func reportResidue(p *rule.Pass, n *yamldoc.Node) bool {
	switch text := strings.TrimSpace(n.Text); {
	case strings.Contains(text, "__omit_place_holder__") || text == "<<Omit>>":
		p.Report(templateResidue, n, "Ansible's omit placeholder was written into the file").
			Remedy("omit works only for module options: leave the field out with an if").Break()
	case !strings.ContainsAny(text, "{'(") || isFreeText(n):
	case isUnrendered(text):
		reportUnrendered(p.Report(templateResidue, n, unrenderedMessage)).Break()
	case isPythonValue(text):
		p.Report(templateResidue, n, "%s is a Python value printed as text", rule.Show(n)).
			Remedy("use join(',') where the field takes text, and to_json where it takes a list or a mapping").Break()
	}
	return n.Broken
}

func reportResidueInKey(p *rule.Pass, entry *yamldoc.Node) bool {
	if !isUnrendered(entry.Name) {
		return false
	}
	reportUnrendered(p.ReportKey(templateResidue, entry, unrenderedMessage)).Break()
	return entry.Broken
}

// isFreeText reports whether a value is in another language or for another program, where braces and brackets may be meant.
func isFreeText(n *yamldoc.Node) bool {
	name := strings.ToLower(n.Name)
	if strings.HasSuffix(name, "expression") || name == "message" || name == "description" {
		return true
	}
	for above := n.Parent; above != nil; above = above.Parent {
		if above.Name == "annotations" || above.Name == "containers" || above.Name == "initContainers" {
			return true
		}
	}
	return false
}

func isPythonValue(text string) bool {
	for _, marks := range [][2]string{
		{"['", "']"}, {"[u'", "']"}, {"{'", "}"}, {"{u'", "}"}, {"[{'", "}]"}, {"u'", "'"}, {"('", ")"},
		{"dict_keys(", ")"}, {"dict_values(", ")"}, {"dict_items(", ")"},
	} {
		if len(text) > len(marks[0]) && strings.HasPrefix(text, marks[0]) && strings.HasSuffix(text, marks[1]) {
			return true
		}
	}
	return false
}

// checkSuspectValues names the likely cause where another rule has refused the value, and warns where none has.
func checkSuspectValues(p *rule.Pass) {
	reported := make(map[yamldoc.Position]*rule.Report, len(p.Reports))
	for _, report := range p.Reports {
		reported[yamldoc.Position{Line: report.Line, Column: report.Column}] = report
	}
	for _, d := range p.Documents {
		if d.Type == "" {
			continue
		}
		visitStrings(d.Root, func(n *yamldoc.Node) {
			fault, remedy := suspicion(n, p.ByKubeadm || d == p.View.Kubelet || d == p.View.Proxy)
			if fault == "" {
				return
			}
			if report := reported[n.Pos]; report == nil {
				p.Report(suspectValue, n, "%s %s", rule.Show(n), fault).Remedy("%s", remedy)
			} else if report.Rule != wrongType.ID && report.Rule != templateResidue.ID && report.Edit == nil {
				report.Remedy("%s", remedy)
			}
		})
	}
}

// visitStrings passes over what lies below a broken node.
func visitStrings(n *yamldoc.Node, visit func(*yamldoc.Node)) {
	if n.Kind == yamldoc.String {
		visit(n)
	} else if !n.Broken {
		for _, child := range n.Children {
			visitStrings(child, visit)
		}
	}
}

func suspicion(n *yamldoc.Node, plainLists bool) (fault, remedy string) {
	text := n.Text
	inPlainList := plainLists && n.Parent != nil && n.Parent.Kind == yamldoc.List && !strings.Contains(n.Path(), "Header")
	switch {
	case text == "None" && !takesNone(n):
		return "is Python's null", noneRemedy
	case text == "[]" || text == "{}":
		return "is an empty Python value printed as text", "use join(','), or leave the field out when the variable is empty"
	case strings.Contains(text, ",") && inPlainList:
		return "holds several values in one item", "write each comma-separated part as an item of its own"
	case text != strings.TrimSpace(text) && !isFreeText(n) && !strings.Contains(strings.TrimSpace(text), "\n"):
		return "has white space around it", "remove the white space around the value; a block that begins with '|' or '>' ends in a line break, and one with '|-' or '>-' does not"
	}
	return "", ""
}

// takesNone reports whether None is one of a setting's own choices, as it is for audit levels and for policies.
func takesNone(n *yamldoc.Node) bool {
	name := n.Name
	if name == "value" {
		name = n.Parent.Get("name").Text
	}
	name = strings.ToLower(name)
	return name == "level" || name == "mountpropagation" || strings.HasSuffix(name, "policy")
}
