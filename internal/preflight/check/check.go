// Package check is what preflight's checks are written with: their declaration, their facts and the host that they judge.
package check

import (
	"cmp"
	"slices"
	"sync"

	"github.com/kubeadm-lint/kubeadm-lint/internal/checkname"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

// Check is one check of a host, or a family of checks whose names end in a port, a path or a program.
type Check struct {
	// Name is stable: users ignore checks by it. That of a family ends in a placeholder such as <port>.
	Name string
	// Usual lists the members of a family that a default configuration gives.
	Usual []string
	// Own tells that kubeadm has no such check.
	Own bool
	// Scope is the node unless it is set.
	Scope    checkname.Scope
	Severity finding.Severity
	// Summary says in sentences what holds if the check passes. Remedy goes with every warning and failure that has none of its own.
	Summary, Remedy string

	// Settles lists findings of the linter, as RULE@PATH, which the check decides in their place since it sees the host.
	Settles []string

	When When
	// Needs lists every fact that Judge may get.
	Needs []Need
	// Judge does no I/O of its own, and changes nothing in the plan: checks run side by side.
	Judge func(*Host)
}

// When says for which plans a check is made, in words for its page and as a function.
type When struct {
	Text  string
	Holds func(*preflight.Plan) bool
}

// The usual conditions. A member is judged like a new node, and Host.OnlyForNewNodes spares it what it would fail.
var (
	Always            = When{"all", func(*preflight.Plan) bool { return true }}
	ButReset          = When{"all but reset", func(p *preflight.Plan) bool { return !p.Is(preflight.Reset) }}
	AnyNode           = When{"all but reset", (*preflight.Plan).RunsKubelet}
	Init              = When{"init", func(p *preflight.Plan) bool { return p.Is(preflight.Init) }}
	InitOrJoin        = When{"init, join", isInitOrJoin}
	ControlPlaneSetUp = When{"init, control-plane join", func(p *preflight.Plan) bool { return isInitOrJoin(p) && p.ControlPlane }}
)

func isInitOrJoin(p *preflight.Plan) bool {
	return p.Is(preflight.Init, preflight.Join, preflight.Member)
}

// Declaration returns what the docs and the ignore list know of the check.
func (c *Check) Declaration() checkname.Declaration {
	return checkname.Declaration{
		Name: c.Name, Scope: cmp.Or(c.Scope, checkname.Node), Own: c.Own, When: c.When.Text, Level: c.Severity,
		Summary: c.Summary, Remedy: c.Remedy, Usual: c.Usual,
	}
}

// Judge makes the checks that apply to a plan, side by side. The results are in their order, with one for each name.
func (s *Survey) Judge(plan *preflight.Plan, checks []*Check) []preflight.Check {
	results := make([][]preflight.Check, len(checks))
	var running sync.WaitGroup
	for i, check := range checks {
		if !check.When.Holds(plan) {
			continue
		}
		running.Go(func() {
			h := s.Host(check.Name, plan, check.Needs...)
			h.remedy = check.Remedy
			check.Judge(h)
			results[i] = merge(*h.results)
		})
	}
	running.Wait()
	return slices.Concat(results...)
}
