package structure

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var jsonSyntax = &rule.Rule{
	ID:       "json-syntax",
	Severity: finding.Error,
	Summary:  "A document begins with `{` and is not JSON.",
	Detail: "kubeadm and the components read such a document as JSON, whatever the file is called, and exit if it is only YAML. " +
		"`to_yaml` prints a mapping of plain values in that form, and so does a Python dict with no filter. " +
		"Use `to_nice_yaml` or `to_json`. kubeadm's patches are always read as YAML.",
	Bad:  "{apiVersion: kubelet.config.k8s.io/v1beta1, kind: KubeletConfiguration, maxPods: 200}\n",
	Good: rule.Kubelet + "maxPods: 200\n",
}

// checkJSON judges a document that begins with '{'. It reports whether that has made its problems as YAML moot.
func checkJSON(p *rule.Pass, d *model.Document) bool {
	if d.JSON == nil {
		return false
	}
	if d.JSON.NotYAML != nil && d.Reader.Parser.NeedsYAML() {
		reportSyntax(p, d.JSON.NotYAML)
	}
	problem := d.JSON.NotJSON
	if problem == nil || !d.Reader.Parser.NeedsJSON() || problem.Kind == yamldoc.Dropped && d.Reader.Parser == input.FirstValue {
		return false
	}
	if (d.Part.Root == nil || beginsWithExpression(d)) && reportUnrenderedLines(p, d) {
		return true
	}
	report := p.ReportAt(jsonSyntax, problem.Pos, "%s reads a document that begins with '{' as JSON, and this is not JSON: %s", readerName(d), problem.Detail).
		Remedy("%s", jsonRemedy(problem))
	// Where the YAML parser has read the line, its secrets are known by their place.
	report.Opaque = d.Part.Root == nil || problem.Kind == yamldoc.Dropped
	return report.Opaque
}

func beginsWithExpression(d *model.Document) bool {
	return strings.HasPrefix(strings.TrimSpace(d.Text), "{{")
}

func jsonRemedy(problem *yamldoc.Problem) string {
	has := func(text string) bool { return strings.Contains(problem.Detail, text) }
	switch {
	case has("'#'") || has("'/'"):
		return "remove the comment, since JSON has none"
	case problem.Kind == yamldoc.Dropped:
		return "remove what follows the closing brace"
	case has("'}' looking for") || has("']' looking for"):
		return "remove the comma after the last entry"
	case has("after object key:value pair") || has("after array element"):
		return "put a comma between the entries, and check the quotes and brackets before this place"
	case has("unexpected end"):
		return "close every brace, bracket and quote"
	}
	return "put keys and text in double quotes, or write YAML without the outer braces; in a template, use to_json or to_nice_yaml"
}

// reportFraction reports a whole number such as 6443.0. YAML turns it into an integer, and JSON does not.
func reportFraction(p *rule.Pass, n *yamldoc.Node, t catalog.Type) {
	// The kubelet decodes a drop-in without its types and encodes it again, which drops the fraction.
	if n.Kind != yamldoc.Float || t.IsFloat() || t == catalog.Quantity || p.As == input.AsKubeletDropIn {
		return
	}
	root := n.Root()
	if slices.ContainsFunc(p.Documents, func(d *model.Document) bool { return d.Root == root && d.JSON != nil && d.Reader.Parser.NeedsJSON() }) {
		whole, _ := n.Int()
		p.Report(wrongType, n, "expected a whole number, and in a JSON document %s is not one", n.Text).
			Remedy("write %d", whole).Fix(finding.SetLiteral, strconv.FormatInt(whole, 10))
	}
}
