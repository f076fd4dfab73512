package fleet

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/checkname"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

// groups gathers hosts under keys, and keeps the order in which the keys came.
type groups[K comparable] struct {
	keys  []K
	hosts map[K][]string
}

func newGroups[K comparable]() *groups[K] { return &groups[K]{hosts: map[K][]string{}} }

// add expects all of one host's keys before the next host's.
func (g *groups[K]) add(key K, host string) {
	hosts, seen := g.hosts[key]
	if !seen {
		g.keys = append(g.keys, key)
	}
	if !seen || hosts[len(hosts)-1] != host {
		g.hosts[key] = append(hosts, host)
	}
}

func (g *groups[K]) all() iter.Seq2[K, []string] {
	return func(yield func(K, []string) bool) {
		for _, key := range g.keys {
			if !yield(key, g.hosts[key]) {
				return
			}
		}
	}
}

func rank(status preflight.Status) int {
	return slices.Index([]preflight.Status{preflight.Pass, preflight.Skip, preflight.Ignored, preflight.Warn, preflight.Fail}, status)
}

// hostRows groups the hosts by what their own checks and the linter say.
func hostRows(hosts []host) []Row {
	faults := newGroups[preflight.Check]()
	for _, h := range hosts {
		for _, check := range h.Checks {
			if rank(check.Status) >= rank(preflight.Ignored) {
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
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Or(rank(b.Status)-rank(a.Status), cmp.Compare(a.Name, b.Name)) })
	arranged := make([]Row, len(rows))
	for i, row := range rows {
		row.Name, row.Message, row.Remedy = finding.Printable(row.Name), finding.Printable(row.Message), finding.Printable(row.Remedy)
		arranged[i] = Row{row.Check, append([]string{}, row.Hosts...)}
	}
	return arranged
}

// applyIgnoreList sums the rows up as one result for each check, and marks the ignored ones.
// One list serves the whole inventory, so an entry is unused only if no host needs it.
func (c *comparison) applyIgnoreList(entries []string, checked []host) preflight.Outcome {
	var own []preflight.Check
	for _, declared := range checkname.Declarations() {
		if declared.Scope == checkname.Fleet {
			own = append(own, c.sumUp(declared.Name))
		}
	}
	outcome := preflight.ParseIgnoreList(entries...).Apply(own)
	ignored := preflight.Named(outcome.Checks, preflight.Ignored)
	for i, row := range c.rows {
		if slices.Contains(ignored, row.Name) {
			c.rows[i].Status = preflight.Ignored
		}
	}

	worst, unused, needed := map[string]preflight.Check{}, map[string]bool{}, map[string]bool{}
	for _, h := range checked {
		for _, entry := range h.UnusedIgnores {
			unused[entry] = true
		}
		for _, check := range h.Checks {
			needed[check.Name] = needed[check.Name] || check.Status == preflight.Ignored
			if rank(check.Status) > rank(worst[check.Name].Status) {
				worst[check.Name] = preflight.Check{Name: check.Name, Status: check.Status}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(worst)) {
		check := worst[name]
		if needed[name] {
			check.Status = preflight.Fail
		}
		own = append(own, check)
	}
	whole := preflight.ParseIgnoreList(append(slices.Clone(entries), slices.Sorted(maps.Keys(unused))...)...).Apply(own)
	outcome.UnusedIgnores, outcome.Notes = whole.UnusedIgnores, whole.Notes
	return outcome
}

func (c *comparison) sumUp(name string) preflight.Check {
	check, faults := preflight.Result(name, preflight.Pass, "no fault among the %d hosts that were compared", len(c.hosts)), 0
	for _, row := range c.rows {
		if row.Name != name {
			continue
		}
		if faults++; rank(row.Status) > rank(check.Status) {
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
