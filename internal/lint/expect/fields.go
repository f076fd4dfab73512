package expect

import (
	"cmp"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Value expects a field to be neither missing nor empty. what says what it takes. It reports whether there is a value to judge.
func Value(p *rule.Pass, r *rule.Rule, n *yamldoc.Node, what string) bool {
	if n.IsZero() {
		Missing(p, r, n, what)
		return false
	}
	return !n.Broken
}

// Set expects a field to be there, though it may be empty or false.
func Set(p *rule.Pass, r *rule.Rule, n *yamldoc.Node, what string) bool {
	if !n.IsSet() {
		Missing(p, r, n, what)
	}
	return n.IsSet() && !n.Broken
}

// Missing reports a field that has no value.
func Missing(p *rule.Pass, r *rule.Rule, n *yamldoc.Node, what string) *rule.Report {
	state := "is empty"
	switch n.Kind {
	case yamldoc.Absent:
		state = "is missing"
	case yamldoc.Int:
		state = "is 0"
	}
	return p.Report(r, n, "%s %s", cmp.Or(n.Name, "the item"), state).Remedy("give %s", what).Break()
}

// Choice expects a field to be one of the choices. It reports whether it is.
func Choice(p *rule.Pass, r *rule.Rule, n *yamldoc.Node, choices ...string) bool {
	if n.IsZero() {
		Missing(p, r, n, words.Or(choices))
		return false
	}
	return OneOf(p, r, n, choices...)
}

// Without expects a field not to be set. beside names what rules it out.
func Without(p *rule.Pass, r *rule.Rule, n *yamldoc.Node, beside string) {
	if n.IsSet() {
		p.ReportKey(r, n, "%s cannot be set %s", n.Name, beside).Remedy("remove %s", n.Name).Break()
	}
}

// One expects a mapping to set exactly one of the keys, and returns that entry or nil. Empty text counts as not set.
func One(p *rule.Pass, r *rule.Rule, mapping *yamldoc.Node, keys ...string) *yamldoc.Node {
	chosen := AtMostOne(p, r, mapping, keys...)
	if !slices.ContainsFunc(keys, func(key string) bool { return isGiven(mapping.Get(key)) }) {
		p.Report(r, mapping, "none of %s is set", words.Or(keys)).Remedy("set one of them")
	}
	return chosen
}

// AtMostOne is One for a mapping that may set none.
func AtMostOne(p *rule.Pass, r *rule.Rule, mapping *yamldoc.Node, keys ...string) *yamldoc.Node {
	var chosen *yamldoc.Node
	for _, entry := range mapping.Entries() {
		switch {
		case !slices.Contains(keys, entry.Name) || !isGiven(entry) || entry.Broken:
		case chosen == nil:
			chosen = entry
		default:
			report := p.ReportKey(r, entry, "%s and %s cannot both be set", chosen.Name, entry.Name).Remedy("keep one of them")
			if mapping.Parent != nil && mapping.Parent.Kind == yamldoc.List {
				report.Remedy("keep one of them, or begin a new item with '- '")
			}
			return nil
		}
	}
	return chosen
}

func isGiven(n *yamldoc.Node) bool {
	return n.Broken || n.IsSet() && (n.Kind != yamldoc.String || n.Text != "")
}

// Seen holds the line on which each name first stood.
type Seen map[string]int

// Once expects a name, taken from a node, not to have been seen. It reports whether it is new.
func (s Seen) Once(p *rule.Pass, r *rule.Rule, at *yamldoc.Node, name string) bool {
	if at.Broken {
		return false
	}
	first, seen := s[name]
	if seen {
		p.Report(r, at, "%s is already on line %d", words.Quote(name), first).Remedy("remove or rename one of the two")
	} else {
		s[name] = at.Pos.Line
	}
	return !seen
}
