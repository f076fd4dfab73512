// Package finding holds what the linter says about one place in a file.
package finding

import "slices"

// Severity tells whether a finding blocks a deployment.
type Severity string

const (
	// Error marks what kubeadm or a component refuses, or drops without applying.
	Error Severity = "error"
	// Warning marks what runs but is probably not meant, or is deprecated.
	Warning Severity = "warning"
	// ErrorOrWarning is only declared, by a check whose severity depends on what it finds.
	ErrorOrWarning Severity = "error or warning"
)

// Finding is one fault. Its text holds no secret and no control character.
type Finding struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	// EndLine and EndColumn are just past the faulty key or value.
	EndLine   int      `json:"end_line"`
	EndColumn int      `json:"end_column"`
	Severity  Severity `json:"severity"`
	Rule      string   `json:"rule"`
	Kind      string   `json:"kind"`
	Path      string   `json:"path"`
	Message   string   `json:"message"`
	Hint      string   `json:"hint"`
	// Origin is set for a finding in a rendered template, and Hosts names the hosts for which it was rendered so.
	Origin *Origin  `json:"origin,omitempty"`
	Hosts  []string `json:"hosts,omitempty"`

	// Subject is the gate or other name that is at fault, where one value lists several. It is the same in every release.
	Subject string `json:"-"`
	// Repeat is set for a key or a flag that is given twice.
	Repeat *Repeat `json:"-"`
	// Excerpt is the masked source line, or the part of a long line around Column.
	Excerpt Excerpt `json:"-"`
	// Edit is set where the remedy has one right answer.
	Edit *Edit `json:"-"`
}

// Repeat tells which of two settings of one name counts.
type Repeat struct {
	Name                    string
	LosingLine, WinningLine int
	SameValue               bool
}

// Excerpt is source text with the place of the fault, counted in runes from 0.
type Excerpt struct {
	Text   string
	Offset int
}

// Superseded adds findings to those of a pass that saw less. One that is there already takes on the new severity and words.
func Superseded(findings []Finding, better ...Finding) []Finding {
	for _, found := range better {
		i := slices.IndexFunc(findings, func(f Finding) bool {
			return f.File == found.File && f.Line == found.Line && f.Column == found.Column && f.Rule == found.Rule && f.Subject == found.Subject
		})
		if i < 0 {
			findings = append(findings, found)
		} else if findings[i].Severity != found.Severity {
			findings[i] = found
		}
	}
	return findings
}

// Count returns the number of findings of a severity.
func Count(findings []Finding, severity Severity) int {
	n := 0
	for i := range findings {
		if findings[i].Severity == severity {
			n++
		}
	}
	return n
}

// Fails reports whether the findings block a deployment. In strict mode warnings do.
func Fails(findings []Finding, strict bool) bool {
	return strict && len(findings) > 0 || Count(findings, Error) > 0
}
