package rule

import (
	"fmt"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Pass is one run of the rules over a file, for one target. Rules do no I/O.
type Pass struct {
	*model.View
	// Ignored tells whether the user has switched a rule off at a line.
	Ignored func(id string, line int) bool
	Reports []*Report
}

// Report is a finding as a rule leaves it. The runner masks it, so messages may quote the file.
type Report struct {
	finding.Finding
	// Node is nil for a fault of the text.
	Node *yamldoc.Node
	// Doubt is what keeps a warning from being an error, if anything does.
	Doubt Doubt
	// Unknown tells that the fault is a name that the catalog lacks, and that a release beyond it may have.
	Unknown bool
	// Opaque tells that the line's meaning is unknown, so that any word of it may be a secret.
	Opaque bool

	// Marked is the key or the value that stands at the report's position, if there is one.
	Marked string

	kept bool
}

// Report records a fault of a node's value. Nothing is recorded for a broken node, whose fault is already known.
func (p *Pass) Report(r *Rule, at *yamldoc.Node, format string, args ...any) *Report {
	return p.record(r, at, at.Place(), format, args).marking(at, at.IsScalar())
}

// ReportKey records a fault of a node's key.
func (p *Pass) ReportKey(r *Rule, at *yamldoc.Node, format string, args ...any) *Report {
	return p.record(r, at, at.KeyPos, format, args).marking(at, false)
}

// ReportAt records a fault of the text.
func (p *Pass) ReportAt(r *Rule, pos yamldoc.Position, format string, args ...any) *Report {
	return p.record(r, nil, pos, format, args)
}

func (p *Pass) record(r *Rule, at *yamldoc.Node, pos yamldoc.Position, format string, args []any) *Report {
	report := &Report{Node: at}
	isOwn := pos.Source == nil || pos.Source == p.Source
	if at != nil && at.Broken || isOwn && p.Ignored(r.ID, pos.Line) {
		return report
	}
	// The fault of a document that only gives context is not told, but its node can still be marked as broken.
	if report.kept = true; !isOwn {
		return report
	}
	report.Finding = finding.Finding{
		Line: max(pos.Line, 1), Column: max(pos.Column, 1), Severity: r.Severity, Rule: r.ID, Message: fmt.Sprintf(format, args...),
	}
	report.Doubt = r.Doubt
	p.Reports = append(p.Reports, report)
	return report
}

func (r *Report) marking(n *yamldoc.Node, value bool) *Report {
	if r.Marked = n.Name; value {
		r.Marked = n.Text
	}
	return r
}

// About names the gate or other member that is at fault, where the node's value lists several.
func (r *Report) About(name string) *Report {
	r.Subject = name
	return r
}

// Remedy says what to do. Every report needs one.
func (r *Report) Remedy(format string, args ...any) *Report {
	r.Hint = fmt.Sprintf(format, args...)
	return r
}

// Fix attaches the one right way to mend the node.
func (r *Report) Fix(op finding.EditOp, text string) *Report {
	r.Edit = &finding.Edit{Op: op, Text: text}
	return r
}

// Break marks the node broken, so that later rules neither use its value nor report it again.
func (r *Report) Break() *Report {
	if r.kept && r.Node != nil {
		r.Node.Broken = true
	}
	return r
}

// UnknownName marks the finding as one that a release outside the catalog may not share.
func (r *Report) UnknownName() *Report {
	r.Unknown = true
	return r
}

// HideWords keeps the long words of the source line out of the excerpt.
func (r *Report) HideWords() *Report {
	r.Opaque = true
	return r
}
