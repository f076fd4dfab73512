package origin

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
)

// RenderFailure is the rule of a finding about a template that cannot be rendered.
const RenderFailure = "render-failure"

// Cause is what led to a finding.
type Cause struct {
	Template     string
	TemplateLine int
	// Definition is the one to edit. It is nil where the template's own text is at fault, and where there are Candidates.
	Definition *Definition
	// Entry is the index of the entry that holds the faulty text, or -1 if none does.
	Entry      int
	Candidates []*Definition
	// Piece tells apart the places of one file, and the rounds of a loop.
	Piece int
	// RestsOnStandIn tells that real facts might have given no finding.
	RestsOnStandIn bool

	file   *File
	pieces []piece
	// tied tells that another entry fits as well as Entry.
	tied bool
}

// Cause finds what led to a finding in the file.
func (f *File) Cause(found *finding.Finding) Cause {
	extent := f.extent(found)
	text := f.at(extent)
	switch found.Rule {
	case "yaml-syntax":
		// A parser may notice only on the next line.
		if extent = f.lines(found.Line, found.Line); len(f.sourcesOf(f.piecesIn(extent))) == 0 {
			extent = f.lines(found.Line-1, found.Line)
		}
		text = f.at(extent)
	case "wrong-type":
		// A finding about a list or a mapping points at its key, also where a variable has given the whole of it.
		line := f.lines(found.Line, found.Line)
		if slices.ContainsFunc(f.piecesIn(line), func(p piece) bool {
			return !p.Literal && p.start > extent.end && strings.IndexAny(f.at(p.span), "[{") == 0
		}) {
			extent, text = line, f.at(line)
		}
	case "patch-name":
		target, patchType, _ := strings.Cut(path.Base(f.Name), "+")
		text = strings.TrimRight(target, "0123456789") + " " + patchType
	}
	c := Cause{file: f, pieces: f.piecesIn(extent)}
	around := f.at(f.lines(found.Line-1, found.Line+1))
	c.choose(newFault(text, f.at(f.lines(found.Line, found.Line)), around, append(quoted(found.Message), found.Subject)...))
	// All entries of a mapping or a list fit a finding about the whole of it, and the first is where it begins.
	c.tied = c.tied && !strings.Contains(text, "\n")
	if len(c.pieces) > 0 {
		p := c.pieces[max(0, slices.IndexFunc(c.pieces, func(p piece) bool { return len(p.Sources) > 0 }))]
		if len(p.Sources) == 0 {
			extent = f.extent(found)
		}
		c.Template, c.TemplateLine, c.Piece = p.Template, f.templateLine(p, extent.start), p.index
	}
	return c
}

// CauseOfLine finds what wrote a line.
func (f *File) CauseOfLine(line int) Cause {
	return f.Cause(&finding.Finding{Line: line, Column: 1})
}

// CauseAt finds which of a place's variables is behind a message about it.
func (f *File) CauseAt(place int, message string) Cause {
	p := piece{Place: &f.trace.Places[place]}
	if len(p.Sources) == 0 {
		// A condition has failed.
		p.Place = &Place{Template: p.Template, Line: p.Line, Sources: p.Guards}
	}
	c := Cause{Template: p.Template, TemplateLine: p.Line, file: f, pieces: []piece{p}}
	names := quoted(message)
	c.choose(newFault(strings.Join(names, " "), "", "", names...))
	c.RestsOnStandIn = c.RestsOnStandIn && !slices.ContainsFunc(f.sourcesOf(c.pieces), (*Definition).IsChange)
	return c
}

// Failed returns the finding of a file that could not be rendered, and its cause.
func (f *File) Failed() (finding.Finding, Cause) {
	c := f.CauseAt(f.Failure.Place, f.Failure.Message)
	hint := "check the value's type and form, and that each variable in it is defined"
	if strings.Contains(strings.ToLower(f.Failure.Message), "decrypt") {
		hint = "give Ansible the vault's password, as with --vault-password-file"
	}
	return finding.Finding{
		File: f.Name, Line: max(c.TemplateLine, 1), Column: 1, Severity: finding.Error, Rule: RenderFailure,
		Message: "Ansible cannot render " + path.Base(f.Name) + ": " + f.Failure.Message,
		Hint:    hint,
	}, c
}

// choose takes the definition whose text fits the fault best. With no fit it takes the only one that is left, if there is one.
func (c *Cause) choose(about fault) {
	type contender struct {
		*Definition
		fit
	}
	rank := func(a, b contender) int {
		return cmp.Or(a.grade-b.grade, weight(a.Definition)-weight(b.Definition), a.detail-b.detail)
	}
	var best []contender
	c.Entry = -1
	for _, d := range c.file.sourcesOf(c.pieces) {
		c.RestsOnStandIn = c.RestsOnStandIn || d.Level == StandIn
		switch next := (contender{d, about.bestFit(d)}); {
		case len(best) == 0 || rank(next, best[0]) > 0:
			best = []contender{next}
		case rank(next, best[0]) == 0:
			best = append(best, next)
		}
	}
	if len(best) > 0 && best[0].grade > byItsKey && !best[0].Entries[best[0].entry].Partial {
		c.RestsOnStandIn = best[0].Level == StandIn
	}
	if len(best) == 1 {
		c.Definition, c.Entry, c.tied = best[0].Definition, best[0].entry, best[0].tied
		return
	}
	for _, each := range best {
		c.Candidates = append(c.Candidates, each.Definition)
	}
}

// weight puts the user's definitions first, and of each kind those that do more than name another variable.
func weight(d *Definition) int {
	return 2*slices.Index([]Level{StandIn, Default, Restated, User}, d.Level) + min(len(d.Entries), 1)
}

// Names reports whether the definition, or one of the candidates, is of a kind.
func (c Cause) Names(kind func(*Definition) bool) bool {
	return kind(c.Definition) || slices.ContainsFunc(c.Candidates, kind)
}

// Origin returns the cause as a finding shows it.
func (c Cause) Origin() *finding.Origin {
	o := &finding.Origin{Template: c.Template, TemplateLine: c.TemplateLine}
	if d := c.Definition; d != nil {
		o.Variable, o.File, o.Line = d.Variable, d.File, d.Line
		if c.Entry >= 0 && !c.tied && d.File != "" {
			o.EntryLine = d.Entries[c.Entry].Line
		}
	}
	for _, d := range c.Candidates {
		o.Candidates = append(o.Candidates, finding.Candidate{Variable: d.Variable, File: d.File, Line: d.Line})
	}
	slices.SortFunc(o.Candidates, func(a, b finding.Candidate) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return o
}
