package lint

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
)

const longestPath = 200

// present turns reports into findings that are safe to show.
func present(file *input.File, reports []*rule.Report) []finding.Finding {
	findings := make([]finding.Finding, 0, len(reports))
	if len(reports) == 0 {
		return findings
	}
	masker := secret.NewMasker(file.Source, file.Roots()...)
	safe := func(text string) string { return finding.Printable(masker.Text(text)) }
	opaque := map[int]bool{}
	for _, report := range reports {
		opaque[report.Line] = opaque[report.Line] || report.Opaque
	}
	slices.SortStableFunc(reports, func(a, b *rule.Report) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	// Two views of one node, such as an init's and a join's, may find the same fault.
	seenHere := map[[3]string]bool{}
	for i, report := range reports {
		if i > 0 && (report.Line != reports[i-1].Line || report.Column != reports[i-1].Column) {
			seenHere = map[[3]string]bool{}
		}
		f := report.Finding
		f.File, f.Kind = file.Name, kindAt(file, f.Line)
		end := file.Source.End(file.Source.At(f.Line, f.Column), report.Marked)
		f.EndLine, f.EndColumn = end.Line, end.Column
		if report.Node != nil {
			f.Path = cut(safe(cut(report.Node.Path(), 8*longestPath)), longestPath)
		}
		f.Message, f.Hint = safe(f.Message), safe(f.Hint)
		if what := [3]string{f.Rule, f.Path, f.Message}; !seenHere[what] {
			seenHere[what] = true
			if !report.OfWholeFile && len(file.Source.Line(f.Line)) <= longestExcerptedLine {
				f.Excerpt = excerpt(masker, &f, opaque[f.Line])
			}
			findings = append(findings, f)
		}
	}
	return findings
}

// kindAt names the kind of the document at a line, if it is one that is linted.
func kindAt(file *input.File, line int) string {
	after := sort.Search(len(file.Parts), func(i int) bool {
		part := file.Parts[i]
		isContext := part.Root != nil && part.Root.Pos.Source != nil && part.Root.Pos.Source != file.Source
		return isContext || part.FirstLine > line
	})
	if after > 0 {
		kind := file.Parts[after-1].Kind
		if _, ok := input.ReaderOf(kind); ok {
			return kind
		}
	}
	return ""
}

func cut(path string, length int) string {
	if len(path) <= length {
		return path
	}
	return strings.ToValidUTF8(path[:length], "") + "..."
}
