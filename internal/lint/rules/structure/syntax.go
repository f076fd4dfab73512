package structure

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var yamlSyntax = &rule.Rule{
	ID:       "yaml-syntax",
	Severity: finding.Error,
	Summary:  "The text is not YAML that Kubernetes can read.",
	Detail:   "Kubernetes reads YAML 1.1 and turns it into JSON. Parsing a document stops at its first syntax error; the other documents are still checked.",
	Bad:      rule.Cluster + "networking:\n    dnsDomain: cluster.local\n  podSubnet: 10.244.0.0/16\n",
	Good:     rule.Cluster + "networking:\n  dnsDomain: cluster.local\n  podSubnet: 10.244.0.0/16\n",
}

const oddSpaces = "\u00a0\u2003\u3000"

func reportSyntax(p *rule.Pass, problem *yamldoc.Problem) {
	pos := problem.Pos
	// A colon that no plain space follows makes its line the start of a longer text, and the parser stumbles only on the next.
	if _, value, _ := strings.Cut(p.Source.Line(pos.Line-1), ":"); strings.IndexAny(value, oddSpaces) == 0 && strings.Contains(problem.Detail, "mapping values") {
		pos = yamldoc.Position{Line: pos.Line - 1, Column: 1}
	}
	p.ReportAt(yamlSyntax, pos, "not valid YAML: %s", problem.Detail).Remedy("%s", syntaxRemedy(problem.Detail, p.Source.Line(pos.Line))).HideWords()
}

func syntaxRemedy(reason, line string) string {
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	switch {
	case strings.Contains(indent, "\t") || strings.Contains(reason, "tab character"):
		return "indent with spaces, not tabs"
	case strings.HasPrefix(line, "%"):
		return "remove the directive: kubeadm cuts it off from its document"
	case strings.HasPrefix(line[len(indent):], "```"):
		return "remove the lines with the Markdown fence"
	case strings.ContainsAny(line, oddSpaces):
		return "replace the non-breaking or wide spaces on this line with plain ones"
	case reason == "unknown anchor":
		return "define the anchor earlier in the same document or, if the * is meant as text, put the value in quotes"
	case strings.Contains(reason, "end of stream") || strings.Contains(reason, "document indicator"):
		return "close the quote that opens on this line"
	case strings.Contains(reason, "escape") || strings.Contains(reason, "hexdecimal"):
		return "use single quotes, in which a backslash is plain text"
	case strings.Contains(reason, "','"):
		return "close the bracket or brace, and put items that hold a colon, a bracket or a quote in quotes"
	case strings.Contains(reason, "expected ':'"):
		return "write 'key: value', with a space after the colon"
	case strings.Contains(reason, "mapping values"):
		return "align this line with its siblings and check the colon on the line above, or quote a value that holds ': '"
	case strings.Contains(reason, "cannot start any token") || strings.Contains(reason, "alphabetic or numeric"):
		return "put the value in quotes"
	}
	return "align this line with its siblings, and check its quotes"
}
