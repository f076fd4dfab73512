package fleet

import (
	"maps"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/checkname"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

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
			if check.Status.Rank() > worst[check.Name].Status.Rank() {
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
