package fleet

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

// hostRows groups the hosts by what their own checks and the linter say.
func hostRows(hosts []host) []Row {
	faults := newGroups[preflight.Check]()
	for _, h := range hosts {
		for _, check := range h.Checks {
			if check.Status.Rank() >= preflight.Ignored.Rank() {
				faults.add(check, h.name)
			}
		}
		for _, f := range h.Findings {
			check := preflight.Check{Name: f.Rule, Status: preflight.Warn, Message: f.Message, Remedy: f.Hint}
			if f.Path != "" {
				check.Message = f.Path + ": " + check.Message
			}
			if f.File != "" {
				check.Message = fmt.Sprintf("%s:%d: %s", f.File, f.Line, check.Message)
			}
			if f.Severity == finding.Error {
				check.Status = preflight.Fail
			}
			faults.add(check, h.name)
		}
	}
	var rows []Row
	for check, hosts := range faults.all() {
		rows = append(rows, Row{Check: check, Hosts: hosts})
	}
	return rows
}

// arrange puts the worst rows first. Results pass through a playbook on their way here, so their text is not trusted.
func arrange(rows []Row) []Row {
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Or(b.Status.Rank()-a.Status.Rank(), cmp.Compare(a.Name, b.Name)) })
	arranged := make([]Row, len(rows))
	for i, row := range rows {
		row.Name, row.Message, row.Remedy = finding.Printable(row.Name), finding.Printable(row.Message), finding.Printable(row.Remedy)
		arranged[i] = Row{row.Check, append([]string{}, row.Hosts...), row.Affected}
	}
	return arranged
}

// summary gives one result for each check that compares hosts.
func (c *comparison) summary() []preflight.Check {
	var checks []preflight.Check
	for _, check := range Checks() {
		checks = append(checks, c.sumUp(check))
	}
	return checks
}

func (c *comparison) sumUp(of *Check) preflight.Check {
	check, faults := preflight.Result(of.Name, preflight.Pass, "no fault among the %d hosts that were compared", len(c.hosts)), 0
	if of.TriesPaths && len(c.Trials) == 0 {
		check.Status, check.Message = preflight.Skip, "no path between hosts was tried"
	} else if of.TriesPaths {
		check.Message = fmt.Sprintf("no fault on the %d paths that were tried", len(c.Trials))
	}
	for _, row := range c.rows {
		if row.Name != of.Name {
			continue
		}
		if faults++; row.Status.Rank() > check.Status.Rank() {
			if check = row.Check; len(row.Hosts) > 0 {
				check.Message = Some(row.Hosts) + ": " + row.Message
			}
		}
	}
	if faults > 1 {
		check.Message += fmt.Sprintf(" (and %d more in the result's rows)", faults-1)
	}
	return check
}
