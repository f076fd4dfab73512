package lint

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
)

// Beside lints a file as kubeadm reads it together with other documents, as it does those that a cluster stores.
// The others only give context: the findings are the file's own.
func (l *Linter) Beside(file *input.File, others ...string) Result {
	if !slices.ContainsFunc(file.Parts, func(part input.Part) bool { return !part.IsEmpty() }) {
		return l.Parsed(file) // the others would hide that it is empty
	}
	own := len(file.Source.Lines())
	joined, last := *file, own
	joined.ByKubeadm, joined.Parts = true, slices.Clone(file.Parts)
	for _, text := range others {
		// Blank lines move the document past those before it, so that a finding's line tells whose it is.
		other := input.Parse("", []byte(strings.Repeat("\n", last)+text), "")
		for _, part := range other.Parts {
			if part.Root != nil && !part.IsEmpty() {
				part.FirstLine = max(part.FirstLine, last+1)
				joined.Parts = append(joined.Parts, part)
			}
		}
		last = max(last, len(other.Source.Lines()))
	}
	result := l.Parsed(&joined)
	result.Findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool { return f.Line > own })
	return result
}
