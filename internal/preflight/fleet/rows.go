package fleet

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/checkname"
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
			check := preflight.Check{Name: f.Rule, Status: preflight.Warn, Message: fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message), Remedy: f.Hint}
			if f.Severity == finding.Error {
				check.Status = preflight.Fail
			}
			faults.add(check, h.name)
		}
	}
	var rows []Row
	for check, hosts := range faults.all() {
		rows = append(rows, Row{check, hosts})
	}
	return rows
}

// arrange puts the worst rows first. Results pass through a playbook on their way here, so their text is not trusted.
func arrange(rows []Row) []Row {
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Or(b.Status.Rank()-a.Status.Rank(), cmp.Compare(a.Name, b.Name)) })
	arranged := make([]Row, len(rows))
	for i, row := range rows {
		row.Name, row.Message, row.Remedy = finding.Printable(row.Name), finding.Printable(row.Message), finding.Printable(row.Remedy)
		arranged[i] = Row{row.Check, append([]string{}, row.Hosts...)}
	}
	return arranged
}

// summary gives one result for each check that compares hosts.
func (c *comparison) summary() []preflight.Check {
	var checks []preflight.Check
	for _, declared := range checkname.Declarations() {
		if declared.Scope == checkname.Fleet {
			checks = append(checks, c.sumUp(declared.Name))
		}
	}
	return checks
}

func (c *comparison) sumUp(name string) preflight.Check {
	check, faults := preflight.Result(name, preflight.Pass, "no fault among the %d hosts that were compared", len(c.hosts)), 0
	for _, row := range c.rows {
		if row.Name != name {
			continue
		}
		if faults++; row.Status.Rank() > check.Status.Rank() {
			if check = row.Check; len(row.Hosts) > 0 {
				check.Message = Some(row.Hosts) + ": " + row.Message
			}
		}
	}
	if faults > 1 {
		check.Message += fmt.Sprintf(" (and %d more in rows)", faults-1)
	}
	return check
}
