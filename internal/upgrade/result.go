package upgrade

import (
	"fmt"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

// The severities of kubeadm's version policy, which has two kinds of error. Anything else is a finding.Warning.
const (
	Mandatory finding.Severity = "mandatory"
	Skippable finding.Severity = "skippable"
)

// Verdict is what kubeadm's version policy makes of the upgrade.
type Verdict string

// The verdicts. Forced has skippable errors, and the option that lifts them.
const (
	VerdictOK        Verdict = "ok"
	VerdictForced    Verdict = "forced"
	VerdictSkippable Verdict = "skippable"
	VerdictMandatory Verdict = "mandatory"
)

// Problem is one objection to the upgrade. Its text is fit to show.
type Problem struct {
	Rule    string           `json:"rule"`
	Level   finding.Severity `json:"level"`
	Message string           `json:"message"`
	Remedy  string           `json:"remedy"`
	// Nodes names all the nodes concerned, where Message has only the first.
	Nodes []string `json:"nodes"`
}

func (u *upgrade) problem(r Rule, format string, args ...any) Problem {
	level := r.Level
	if r.SkippableForPreRelease && u.target.PreRelease() != "" {
		level = Skippable
	}
	return Problem{Rule: r.ID, Level: level, Message: finding.Printable(fmt.Sprintf(format, args...)), Nodes: []string{}}
}

func (p Problem) remedy(format string, args ...any) Problem {
	p.Remedy = finding.Printable(fmt.Sprintf(format, args...))
	return p
}

func (p Problem) on(nodes byVersion) Problem {
	p.Message += ": " + finding.Printable(nodes.String())
	p.Nodes = nodes.nodes()
	return p
}

// Step is one minor on the way to a target that is several away.
type Step struct {
	Release string `json:"release"`
	// Before says what has to change before this step, beyond what the earlier ones ask.
	Before []string `json:"before"`
}

// Versions are those that were judged.
type Versions struct {
	Cluster string `json:"cluster"`
	Target  string `json:"target"`
	Kubeadm string `json:"kubeadm"`
}

// Result is the judgement of an upgrade. Its lists are never nil.
type Result struct {
	Verdict  Verdict   `json:"verdict"`
	Versions Versions  `json:"versions"`
	Problems []Problem `json:"problems"`
	Steps    []Step    `json:"steps"`
	preflight.Outcome
	// Findings are the faults that the stored configuration, and the given file, have on the target release.
	Findings []finding.Finding `json:"findings"`
}

// Blocks reports whether a problem stops the upgrade.
func (r Result) Blocks(p Problem) bool {
	return p.Level == Mandatory || p.Level == Skippable && r.Verdict != VerdictForced
}

// Fails reports whether the upgrade should not start.
func (r Result) Fails() bool {
	return slices.ContainsFunc(r.Problems, r.Blocks) || len(r.Failed()) > 0 || finding.Fails(r.Findings, false)
}

func verdict(problems []Problem, force bool) Verdict {
	has := func(level finding.Severity) bool {
		return slices.ContainsFunc(problems, func(p Problem) bool { return p.Level == level })
	}
	switch {
	case has(Mandatory):
		return VerdictMandatory
	case !has(Skippable):
		return VerdictOK
	case force:
		return VerdictForced
	}
	return VerdictSkippable
}
