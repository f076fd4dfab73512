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

var residueTopic = rule.Topic{
	Title: "Template residue",
	Rules: []*rule.Rule{templateResidue, suspectValue},
	Check: checkSuspectValues,
}

var templateResidue = &rule.Rule{
	ID:       "template-residue",
	Severity: finding.Error,
	Summary:  "Part of the template is in the file in the place of a value.",
	Detail: "It is an unrendered `{{ }}`, `{% %}` or `${NAME}`, a Python value printed as text, what a template prints for an undefined variable, " +
		"Ansible's omit placeholder, or an image named `None`. The intended setting never reaches the component.",
	Bad:  rule.Cluster + "clusterName: \"{{ cluster_name }}\"\n",
	Good: rule.Cluster + "clusterName: production\n",
}

const (
	unrenderedMessage = "a template expression was not rendered"
	noneRemedy        = "None is how a template prints a null variable: give the variable a value, or leave the field out"
)

func reportUnrendered(report *rule.Report) *rule.Report {
	return report.Remedy("lint the rendered file, and check that the value is not in a raw block, an unsafe variable or a copy task")
}

// reportUnrenderedLines reports the template's marks in a document that they keep from being parsed.
func reportUnrenderedLines(p *rule.Pass, d *model.Document) bool {
	before := len(p.Reports)
	for number := d.FirstLine; number <= d.FirstLine+strings.Count(d.Text, "\n"); number++ {
		line := p.Source.Line(number)
		if code, _, _ := strings.Cut(" "+line, " #"); input.IsUnrendered(code) {
			lead, _, _ := strings.Cut(line, "{")
			pos := yamldoc.Position{Line: number, Column: len([]rune(lead)) + 1}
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
	case text == "AnsibleUndefined" || strings.HasPrefix(text, "VARIABLE IS NOT DEFINED") || strings.Contains(text, "<no value>"):
		p.Report(templateResidue, n, "the template's variable was undefined").Remedy("give it a value, or leave the field out with an if").Break()
	case text == "None" && (n.Name == "imageRepository" || n.Name == "imageTag"):
		p.Report(templateResidue, n, "'None' is Python's null, and no registry has such an image").Remedy(noneRemedy).Break()
	case !strings.ContainsAny(text, "{'(<") || isFreeText(n):
	case input.HoldsShellVariable(text) && !input.MayBeScript(n):
		p.Report(templateResidue, n, "a ${...} variable was not replaced").Remedy("write the value in its place: nothing expands a variable here").Break()
	case isPythonObject(text):
		p.Report(templateResidue, n, "%s is a Python object printed as text", words.Show(n)).
			Remedy("end the filters with join(',') or list, and write a key that is also a method's name as ['key']").Break()
	case input.IsUnrendered(text):
		reportUnrendered(p.Report(templateResidue, n, unrenderedMessage)).Break()
	case isPythonValue(text):
		p.Report(templateResidue, n, "%s is a Python value printed as text", words.Show(n)).
			Remedy("use join(',') where the field takes text, and to_json where it takes a list or a mapping").Break()
	}
	return n.Broken
}

func reportResidueInKey(p *rule.Pass, entry *yamldoc.Node) bool {
	if !input.IsUnrendered(entry.Name) {
		return false
	}
	reportUnrendered(p.ReportKey(templateResidue, entry, unrenderedMessage)).Break()
	return entry.Broken
}

// isFreeText reports whether a value is in another language or for another program, where braces and brackets may be meant.
func isFreeText(n *yamldoc.Node) bool {
	if input.IsProse(n) {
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

func isPythonObject(text string) bool {
	return strings.HasPrefix(text, "<") && strings.HasSuffix(text, ">") && strings.Contains(text, " at 0x")
}
