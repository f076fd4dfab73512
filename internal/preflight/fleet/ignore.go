package fleet

import (
	"maps"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

// ignoreLists holds the ignore list of each checked host. An inventory may give every host its own.
type ignoreLists struct {
	byHost map[string]preflight.IgnoreList
	// byAll remembers which results every host ignores, so that no row has to ask them all again.
	byAll map[preflight.Check]bool
}

func newIgnoreLists(shared []string, checked []host) ignoreLists {
	lists := ignoreLists{map[string]preflight.IgnoreList{}, map[preflight.Check]bool{}}
	for _, h := range checked {
		lists.byHost[h.name] = preflight.ParseIgnoreList(slices.Concat(shared, h.Profile.Ignores)...)
	}
	return lists
}

// cover reports whether the checked hosts of a row all ignore it. A row that names none of them is everyone's.
func (l ignoreLists) cover(row Row) bool {
	if row.Name == NotChecked {
		return false
	}
	named := false
	for _, name := range slices.Concat(row.Hosts, row.Affected) {
		list, checked := l.byHost[name]
		if checked && !list.Covers(row.Check) {
			return false
		}
		named = named || checked
	}
	if named {
		return true
	}
	key := preflight.Check{Name: row.Name, Status: row.Status}
	if _, known := l.byAll[key]; !known {
		heeds := func(list preflight.IgnoreList) bool { return !list.Covers(key) }
		l.byAll[key] = len(l.byHost) > 0 && !slices.ContainsFunc(slices.Collect(maps.Values(l.byHost)), heeds)
	}
	return l.byAll[key]
}

// applyIgnoreLists marks the ignored rows, and sums the rows up as one result for each check.
// An entry is unused only if no host needs it.
func (c *comparison) applyIgnoreLists(lists ignoreLists, shared []string, checked []host) preflight.Outcome {
	entries := slices.Clone(shared)
	for _, h := range checked {
		entries = append(entries, h.Profile.Ignores...)
	}
	outcome := preflight.ParseIgnoreList(entries...).Apply(append(c.summary(), worstOfEach(checked)...))
	for i, row := range c.rows {
		if lists.cover(row) {
			c.rows[i].Status = preflight.Ignored
		}
	}
	outcome.Checks = preflight.IgnoreList{}.Apply(c.summary()).Checks
	return outcome
}

// worstOfEach gives the hosts' own checks as they were before any was ignored, once under each name.
func worstOfEach(hosts []host) []preflight.Check {
	worst := map[string]preflight.Status{}
	for _, h := range hosts {
		for _, check := range h.Checks {
			if check.Status == preflight.Ignored {
				check.Status = preflight.Fail
			}
			// A skip outranks a pass here: the host that skips a check may yet need its entry.
			if known, seen := worst[check.Name]; !seen || known == preflight.Pass || check.Objects() && check.Status.Rank() > known.Rank() {
				worst[check.Name] = check.Status
			}
		}
	}
	var checks []preflight.Check
	for _, name := range slices.Sorted(maps.Keys(worst)) {
		checks = append(checks, preflight.Check{Name: name, Status: worst[name]})
	}
	return checks
}
