package kubespray

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/origin"
)

// causes gathers the faults of all hosts by what has to be edited.
type causes struct {
	all   []*group
	byKey map[key]*group
}

// key is an entry of a definition or, where there is none, some candidates or a line of a template.
type key struct {
	definition *origin.Definition
	entry      int
	// nth tells apart several faults in one entry, such as two gates in one string.
	nth                        int
	candidates, template, rule string
	line                       int
}

type group struct {
	key
	// best is the fault that stands for the others.
	best  fault
	hosts []string
}

func (c *causes) add(host string, faults []fault) {
	type place struct {
		file         string
		piece, entry int
	}
	counts := map[place]int{}
	for _, f := range faults {
		k := key{definition: f.cause.Definition, entry: f.cause.Entry}
		here := place{f.File, f.cause.Piece, f.cause.Entry}
		switch {
		case len(f.cause.Candidates) > 0:
			k = key{candidates: fmt.Sprint(f.cause.Origin().Candidates), rule: f.Rule}
		case k.definition == nil:
			k = key{template: f.cause.Template, line: f.cause.TemplateLine, rule: f.Rule}
		// A string in place of a list gives a fault for each of its letters.
		case utf8.RuneCountInString(f.Subject) > 1:
			k.nth = counts[here]
			counts[here]++
		}
		c.join(k, f, host)
	}
}

func (c *causes) join(k key, f fault, hosts ...string) {
	g := c.byKey[k]
	if g == nil {
		if c.byKey == nil {
			c.byKey = map[key]*group{}
		}
		g = &group{key: k, best: f}
		c.byKey[k], c.all = g, append(c.all, g)
	}
	if merit(f) > merit(g.best) {
		g.best = f
	}
	for _, host := range hosts {
		if !slices.Contains(g.hosts, host) {
			g.hosts = append(g.hosts, host)
		}
	}
}

// merit prefers an error, and then the fault that says most about the user's own text.
func merit(f fault) (points int) {
	for _, holds := range []bool{
		f.Severity == finding.Error, f.cause.Definition != nil, f.cause.Entry >= 0, f.Rule != origin.RenderFailure, f.Rule != UnmetAssertion,
	} {
		if points *= 2; holds {
			points++
		}
	}
	return points
}

// findings returns one for each cause, by its place in the inventory.
func (c *causes) findings() []finding.Finding {
	var kept []*group
	for _, g := range c.all {
		if surer := slices.IndexFunc(c.all, g.followsFrom); surer >= 0 {
			c.join(c.all[surer].key, g.best, g.hosts...)
		} else {
			kept = append(kept, g)
		}
	}
	findings := make([]finding.Finding, len(kept))
	for i, g := range kept {
		findings[i] = g.best.cause.Present(g.best.Finding)
		findings[i].Hosts = g.hosts
	}
	slices.SortStableFunc(findings, func(a, b finding.Finding) int {
		first, second := a.PlaceToEdit(), b.PlaceToEdit()
		return cmp.Or(cmp.Compare(first.File, second.File), first.Line-second.Line)
	})
	return findings
}

// followsFrom reports whether the group only suspects a definition in which the other has found a fault as grave.
func (g *group) followsFrom(other *group) bool {
	// An assertion turns a warning about the same value into an error.
	isGraver := g.best.Severity == finding.Error && other.best.Severity != finding.Error && g.best.Rule != UnmetAssertion
	if other.definition == nil || isGraver {
		return false
	}
	if g.definition != nil {
		return g.definition == other.definition && g.entry < 0 && other.entry >= 0
	}
	return slices.Contains(g.best.cause.Candidates, other.definition)
}
