package structure

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var textTopic = rule.Topic{
	Title: "YAML text",
	Rules: []*rule.Rule{InputLimit, notText, yamlSyntax, jsonSyntax, droppedText, duplicateKey},
	Check: checkText,
}

// InputLimit is also what the runner reports when a file has too many findings.
var InputLimit = &rule.Rule{
	ID:       "input-limit",
	Severity: finding.Error,
	Summary:  "The file is past a limit, and is not linted to its end.",
	Detail: "A file may have 4 MiB, 200,000 lines, 1,000 documents, 50,000 values and 100 levels of nesting. An alias counts as what it expands to. " +
		"Linting stops after 5,000 findings. Real files are far below each of these limits.",
	Bad:  rule.Cluster + "networking: &loop\n  inner: *loop\n",
	Good: rule.Cluster + "networking: {}\n",
}

var notText = &rule.Rule{
	ID:       "not-text",
	Severity: finding.Error,
	Summary:  "The file is not text in an encoding that its reader takes.",
	Detail: "The YAML reader refuses bytes that are not UTF-8 and control characters, in comments too. " +
		"kubeadm also refuses UTF-16, which a component takes in a file of its own.",
	Bad:  rule.Cluster + "# a stray control character: \u0090\n",
	Good: rule.Cluster + "# no stray control character\n",
}

var droppedText = &rule.Rule{
	ID:       "dropped-text",
	Severity: finding.Error,
	Summary:  "Text after the end of a document is never read.",
	Detail:   "kubeadm drops what follows `...` up to the next `---`, and a component reads only the first document of its own file. Neither says so.",
	Bad:      rule.Cluster + "...\nclusterName: lost\n",
	Good:     rule.Cluster + "clusterName: kept\n",
}

func checkText(p *rule.Pass) {
	if p.Refusal != nil {
		reportRefusal(p, p.Refusal)
	}
	if p.Source.UTF16 && p.ByKubeadm {
		p.ReportAt(notText, yamldoc.Position{}, "the file is UTF-16, which kubeadm cannot read").Remedy("save it as UTF-8")
	}
	for _, d := range p.Documents {
		if checkJSON(p, d) {
			continue
		}
		for i := range d.Problems {
			reportProblem(p, d, &d.Problems[i])
		}
	}
}

const endlessRemedy = "check that it is the right file, and the loops of the template that writes it"

func reportRefusal(p *rule.Pass, problem *yamldoc.Problem) {
	switch problem.Kind {
	case yamldoc.TooLarge:
		p.ReportAt(InputLimit, problem.Pos, "the file is larger than 4 MiB").Remedy("check that it is the right file")
	case yamldoc.TooManyLines:
		p.ReportAt(InputLimit, problem.Pos, "the file has more than %d lines", yamldoc.MaxLines).Remedy(endlessRemedy)
	case yamldoc.TooManyDocuments:
		p.ReportAt(InputLimit, problem.Pos, "the file has more than %d documents", yamldoc.MaxDocuments).Remedy(endlessRemedy)
	case yamldoc.TooManyValues:
		p.ReportAt(InputLimit, problem.Pos, "the file has more than %d values", yamldoc.MaxValues).Remedy(endlessRemedy).HideWords()
	case yamldoc.TooDeep:
		p.ReportAt(InputLimit, problem.Pos, "values nest more than %d levels deep", yamldoc.MaxDepth).
			Remedy("look for an alias inside its own anchor, or for unclosed brackets").HideWords()
	case yamldoc.TooManyAliases:
		p.ReportAt(InputLimit, problem.Pos, "with its aliases expanded, the file has more than %d values or 4 MiB", yamldoc.MaxValues).
			Remedy("look for an anchor that repeats other aliases").HideWords()
	default:
		p.ReportAt(notText, problem.Pos, "the file is not text: it has %s here", problem.Detail).
			Remedy("remove the character, or save the file as UTF-8")
	}
}

func reportProblem(p *rule.Pass, d *model.Document, problem *yamldoc.Problem) {
	line := p.Source.Line(problem.Pos.Line)
	switch problem.Kind {
	case yamldoc.Syntax:
		if !reportUnrenderedLines(p, d) {
			reportSyntax(p, problem)
		}
	case yamldoc.BadSeparator:
		report := p.ReportAt(yamlSyntax, problem.Pos, "kubeadm takes nothing but a comment after '---'").
			Remedy("put exactly three dashes on a line of their own").HideWords()
		if strings.TrimSpace(line) == "---" {
			report.Remedy("end the lines with line feeds: to kubeadm, a carriage return alone does not end this one")
		}
	case yamldoc.Dropped:
		reportDropped(p, d, problem.Pos, line)
	case yamldoc.DuplicateKey, yamldoc.MergedKey:
		reportDuplicate(p, d, problem)
	case yamldoc.BadKey:
		if strings.Contains(line, "{{") {
			reportUnrendered(p.Report(templateResidue, problem.Node, unrenderedMessage)).Break()
		} else {
			p.ReportAt(yamlSyntax, problem.Pos, "a key must be text, not null, a list or a mapping").Remedy("put the key in quotes").HideWords()
		}
	case yamldoc.BadValue:
		p.Report(yamlSyntax, problem.Node, "this is %s", problem.Detail).Remedy("correct it or, if it is meant as text, put it in quotes").Break()
	default:
		reportRefusal(p, problem)
	}
}

func reportDropped(p *rule.Pass, d *model.Document, pos yamldoc.Position, line string) {
	report := p.ReportAt(droppedText, pos, "the document ends here, and what follows is silently dropped").HideWords()
	switch {
	case strings.HasPrefix(line, "..."):
		report.Remedy("remove the '...' or, if a new document follows, make it '---'")
	case strings.HasPrefix(line, "---"):
		report.Remedy("%s reads one document: move the rest into it, or into a file of its own", readerName(d))
	default:
		report.Remedy("indent the whole document alike, and put '---' between documents")
	}
}

func readerName(d *model.Document) string {
	if d.Reader.Program == "" {
		return "its reader"
	}
	return string(d.Reader.Program)
}
