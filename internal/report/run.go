package report

import (
	"io"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
)

// Run is the outcome of linting some files.
type Run struct {
	Findings []finding.Finding `json:"findings"`
	// Files counts those that were linted, and PassedOver those of other kinds.
	Files      int `json:"files"`
	PassedOver int `json:"passed_over"`
	// Omitted counts the findings past finding.MostCollected that were left out.
	Omitted int `json:"omitted,omitempty"`
	// Failures has a message for each path that could not be linted.
	Failures     []string `json:"-"`
	HasDirectory bool     `json:"-"`
}

// JSON writes the run. Its failures go where every command puts a failure to run.
func (r Run) JSON(w io.Writer) error {
	return JSON(w, struct {
		Run
		Error string `json:"error,omitempty"`
	}{r, strings.Join(r.Failures, "\n")})
}

// Summary gives, for example, "2 errors, 1 warning in 3 files (4 other files passed over)".
func (r Run) Summary(style Style) string {
	colour := Green
	switch {
	case finding.Fails(r.Findings, false):
		colour = Red
	case len(r.Findings) > 0 || len(r.Failures) > 0 || r.Files == 0:
		colour = Yellow
	}
	var notes []string
	if r.PassedOver > 0 {
		notes = append(notes, Count(r.PassedOver, "other file")+" passed over")
	}
	if len(r.Failures) > 0 {
		notes = append(notes, Count(len(r.Failures), "path")+" not linted")
	}
	if r.Omitted > 0 {
		notes = append(notes, Count(r.Omitted, "more finding")+" left out")
	}
	summary := style.Paint(colour, Summary(r.Findings)) + " in " + Count(r.Files, "file")
	if len(notes) > 0 {
		summary += " (" + strings.Join(notes, ", ") + ")"
	}
	return summary
}
