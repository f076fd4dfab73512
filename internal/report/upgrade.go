package report

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/upgrade"
)

// ProblemLine gives a problem as one plain line.
func ProblemLine(result upgrade.Result, p upgrade.Problem) string {
	return problemLabel(result, p) + ": " + problemText(p)
}

func problemLabel(result upgrade.Result, p upgrade.Problem) string {
	if p.Level == upgrade.Skippable && !result.Blocks(p) {
		return string(upgrade.VerdictForced)
	}
	return string(p.Level)
}

func problemText(p upgrade.Problem) string { return p.Message + "; " + p.Remedy + " [" + p.Rule + "]" }

// StepLines gives the plan for a jump of several minors.
func StepLines(steps []upgrade.Step) []string {
	var lines []string
	for i, step := range steps {
		lines = append(lines, fmt.Sprintf("step %d, to %s; before it:", i+1, step.Release))
		for _, change := range step.Before {
			lines = append(lines, "  - "+change)
		}
	}
	return lines
}

// UpgradeSummary says whether the upgrade may start, and what stops it.
func UpgradeSummary(result upgrade.Result) string {
	var obstacles []string
	switch result.Verdict {
	case upgrade.VerdictMandatory:
		obstacles = append(obstacles, "the version policy forbids it, even with force")
	case upgrade.VerdictSkippable:
		obstacles = append(obstacles, "the version policy forbids it without force")
	}
	if failed := result.Failed(); len(failed) > 0 {
		obstacles = append(obstacles, "failed checks: "+strings.Join(failed, ", "))
	}
	if n := finding.Count(result.Findings, finding.Error); n > 0 {
		obstacles = append(obstacles, "the configuration has "+Count(n, "error")+" on the target, which even force does not let pass")
	}
	subject := fmt.Sprintf("the upgrade from %s to %s with kubeadm %s", result.Versions.Cluster, result.Versions.Target, result.Versions.Kubeadm)
	switch {
	case len(obstacles) > 0:
		return subject + " must not start: " + strings.Join(obstacles, "; ")
	case result.Verdict == upgrade.VerdictForced:
		return subject + " may start, but only by force"
	}
	return subject + " may start"
}

// Upgrade writes the checks, the findings, the problems and the steps, and last the verdict.
func Upgrade(w io.Writer, result upgrade.Result, style Style) error {
	outcome := result.Outcome
	if !slices.ContainsFunc(outcome.Checks, func(check preflight.Check) bool { return check.Status != preflight.Skip }) {
		outcome.Checks = nil // no cluster was asked
	}
	if err := errors.Join(Checks(w, outcome, style), Text(w, result.Findings, style)); err != nil {
		return err
	}
	var lines []string
	for _, p := range result.Problems {
		colour := Yellow
		if result.Blocks(p) {
			colour = Red
		}
		lines = append(lines, style.Paint(colour, problemLabel(result, p)+":")+" "+problemText(p))
	}
	colour := Green
	if result.Fails() {
		colour = Red
	}
	return writeLines(w, slices.Concat(lines, StepLines(result.Steps), []string{style.Paint(colour, UpgradeSummary(result))}))
}
