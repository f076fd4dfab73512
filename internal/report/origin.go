package report

import (
	"fmt"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// tracedLine gives a finding in a rendered template at the place to edit. The rendered text is nowhere to be seen.
func tracedLine(f *finding.Finding) string {
	place := f.PlaceToEdit()
	return finding.Printable(fmt.Sprintf("%s:%d: %s: %s [%s]", place.File, place.Line, f.Severity, withRemedy(f), f.Rule))
}

// originNote says where a traced finding's text comes from, as far as its place and its variable leave that open.
func originNote(f *finding.Finding) string {
	o := f.Origin
	if o == nil {
		return ""
	}
	var parts []string
	// A flag's place in its list means nothing to someone who has set a variable.
	if o.Variable != "" && f.Path != "" && !strings.Contains(f.Path, "xtraArgs[") {
		parts = append(parts, "at "+f.Path)
	}
	if o.File != "" && o.Template != "" {
		parts = append(parts, fmt.Sprintf("from %s:%d", o.Template, o.TemplateLine))
	}
	if len(o.Candidates) > 0 {
		names := make([]string, len(o.Candidates))
		for i, candidate := range o.Candidates {
			if names[i] = candidate.Variable; candidate.File != "" {
				names[i] += fmt.Sprintf(" in %s:%d", candidate.File, candidate.Line)
			}
		}
		parts = append(parts, "the cause is one of "+strings.Join(names, ", "))
	}
	if len(f.Hosts) > 0 {
		parts = append(parts, "on "+words.Some(f.Hosts, 3, ", "))
	}
	if len(parts) == 0 {
		return ""
	}
	return " (" + strings.Join(parts, "; ") + ")"
}
