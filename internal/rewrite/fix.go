package rewrite

import (
	"bytes"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

const (
	// One edit can bring the next to light: a field with its letter case mended may need quotes. Real files take two or three rounds.
	mostRounds = 20
	// Sorting good edits from bad ones takes a trial for each, so the failed trials of one file share this much text.
	trialBytes = yamldoc.MaxSize / 2
	// A value takes as long to lint as this much text.
	bytesPerValue = 64
)

// Fix applies the edits that the findings carry, and returns the findings that remain.
// It leaves out an edit that would change another setting or add an error. With an error, nothing is changed.
func Fix(linter *lint.Linter, in Input) (Result, []finding.Finding, error) {
	file := in.parse()
	original := state{Input: in, findings: linter.Parsed(file).Findings}
	if err := checkEditable(file); err != nil || !slices.ContainsFunc(original.findings, hasEdit) {
		return Result{Content: in.Content}, original.findings, err
	}
	if err := checkSize(file); err != nil {
		return Result{Content: in.Content}, original.findings, err
	}
	cost := max(len(in.Content), bytesPerValue*file.Values())
	f := fixer{linter: linter, budget: trialBytes / cost}
	fixed := f.settle(original)
	// An error that a later round was to mend may have proved unmendable.
	if addsTo(original.errors(true), fixed.errors(true)) {
		f = fixer{linter: linter, budget: trialBytes / cost, countsMendable: true}
		fixed = f.settle(original)
	}
	return Result{fixed.Content, fixed.changes}, fixed.findings, nil
}

func hasEdit(f finding.Finding) bool { return f.Edit != nil }

// state is a file after some edits.
type state struct {
	Input
	findings []finding.Finding
	changes  []Change
}

// errors counts by rule, since edits shift lines and rename paths.
func (s state) errors(mendableToo bool) map[string]int {
	counts := map[string]int{}
	for _, f := range s.findings {
		if f.Severity == finding.Error && (mendableToo || f.Edit == nil) {
			counts[f.Rule]++
		}
	}
	return counts
}

type fixer struct {
	linter *lint.Linter
	// budget is how many more trials may fail.
	budget int
	// countsMendable forbids an edit to bring even an error to light that has an edit of its own.
	countsMendable bool
}

func (f *fixer) settle(s state) state {
	for range mostRounds {
		next := f.round(s)
		if bytes.Equal(next.Content, s.Content) {
			break
		}
		s = next
	}
	return s
}

// round tries all edits at once and, where they fail, each half of them.
func (f *fixer) round(base state) state {
	var mendable, accepted []finding.Finding
	for _, found := range base.findings {
		if hasEdit(found) {
			mendable = append(mendable, found)
		}
	}
	best := base
	var sift func(some []finding.Finding)
	sift = func(some []finding.Finding) {
		if len(some) == 0 || f.budget < 0 {
			return
		}
		if next, ok := f.try(base, append(accepted, some...)); ok {
			best, accepted = next, append(accepted, some...)
			return
		}
		if f.budget--; len(some) > 1 {
			sift(some[:len(some)/2])
			sift(some[len(some)/2:])
		}
	}
	sift(mendable)
	return best
}

func (f *fixer) try(base state, findings []finding.Finding) (state, bool) {
	d := newDraft(base.Input, base.parse())
	next := state{changes: slices.Clone(base.changes)}
	nodes, masker := d.nodesOf(findings...), secret.NewMasker(d.file.Source, d.file.Roots()...)
	for _, found := range findings {
		if n := nodes[placeOf(found)]; d.mend(found, n) {
			next.changes = append(next.changes, changeOf(found, n, masker))
		}
	}
	edited, err := d.commit()
	if err != nil {
		return state{}, false
	}
	next.Input, next.findings = edited.input, f.linter.Parsed(edited.file).Findings
	return next, !addsTo(base.errors(f.countsMendable), next.errors(f.countsMendable))
}
