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
	// Ignored tells whether the user has switched a report's rule off at its place.
	Ignored func(*Report) bool
	Reports []*Report
	// Stopped tells that the pass ended early, at MostReports.
	Stopped bool
	// Context is nil where the file is linted alone.
	Context *Context
}

// Report is a finding as a rule leaves it. The runner masks it, so messages may quote the file.
type Report struct {
	finding.Finding
	// Node is nil for a fault of the text.
	Node *yamldoc.Node
	// Source is the file that the position is in, or nil for the pass's own.
	Source *yamldoc.Source
	// Doubt is what keeps a warning from being an error, if anything does.
	Doubt Doubt
	// Unknown tells that the fault is a name that the catalog lacks, and that a release beyond it may have.
	Unknown bool
	// Opaque tells that the line's meaning is unknown, so that any word of it may be a secret.
	Opaque bool

	// OfWholeFile tells that the fault has no line. Its finding points at the first.
	OfWholeFile bool
	// Marked is the key or the value that stands at the report's position, if there is one.
	Marked string

	// pass is nil for a report that was dropped.
	pass *Pass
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
	report := &Report{Node: at, Source: pos.Source, OfWholeFile: pos.Line == 0}
	report.Rule, report.Line, report.Column = r.ID, max(pos.Line, 1), max(pos.Column, 1)
	if at != nil && at.Broken || p.Ignored(report) && p.isOwn(pos) {
		return report
	}
	// The fault of a document that only gives context is not told, but its node can still be marked as broken.
	if report.pass = p; !p.isOwn(pos) {
		return report
	}
	if len(p.Reports) == MostReports {
		panic(tooManyReports{})
	}
	report.Severity, report.Doubt, report.Message = r.Severity, r.Doubt, fmt.Sprintf(format, args...)
	p.Reports = append(p.Reports, report)
	return report
}

func (p *Pass) isOwn(pos yamldoc.Position) bool {
	return pos.Source == nil || pos.Source == p.Source || p.Context != nil
}

// MostReports is the number of reports at which a pass stops.
const MostReports = 5_000

type tooManyReports struct{}

// Run runs checks until they end or pass MostReports. Like go/parser it stops them
// with a panic, so that no loop of a rule has to ask.
func (p *Pass) Run(checks func()) {
	defer func() {
		if cause := recover(); cause == (tooManyReports{}) {
			p.Stopped = true
		} else if cause != nil {
			panic(cause)
		}
	}()
	checks()
}

func (r *Report) marking(n *yamldoc.Node, value bool) *Report {
	if r.Marked = n.Name; value {
		r.Marked = n.Text
	}
	return r
}

// About names the gate or other member that is at fault, where the node's value lists several.
// It comes first in a chain, since the user may have switched the rule off for that name.
func (r *Report) About(name string) *Report {
	r.Subject = name
	if p := r.pass; p != nil && len(p.Reports) > 0 && p.Reports[len(p.Reports)-1] == r && p.Ignored(r) {
		p.Reports, r.pass = p.Reports[:len(p.Reports)-1], nil
	}
	return r
}

// Repeating names two settings of one name, of which the second counts.
func (r *Report) Repeating(name string, loser, winner *yamldoc.Node, sameValue bool) *Report {
	r.Repeat = &finding.Repeat{Name: name, LosingLine: loser.KeyPos.Line, WinningLine: winner.KeyPos.Line, SameValue: sameValue}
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
	if r.pass != nil && r.Node != nil {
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
