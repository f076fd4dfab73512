package fleet

import (
	"cmp"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/peer"
)

// The checks here say what a run has left out, so that its verdict claims no more than it knows.

// NotChecked is the name of the check that fails a host with no result.
const NotChecked = "NotChecked"

var notChecked = &Check{
	Name: NotChecked, Severity: finding.Error,
	Summary: "Every host of the play was checked. This check cannot be ignored.",
	Remedy:  "remove the cause, or leave the host out with --limit",
	judge:   func(c *comparison) { c.absences(true, preflight.Fail, "the host could not be checked: %s") },
}

var notCompared = &Check{
	Name: "NotCompared", Severity: finding.Warning,
	Summary: "Every host of the inventory took part in the comparison.",
	Remedy:  "make the hosts reachable, or remove them from the inventory",
	judge: func(c *comparison) {
		c.absences(false, preflight.Warn, "these hosts were left out of the comparison: %s")
	},
}

// shouldBeChecked reports whether a host should have been checked.
func (c *comparison) shouldBeChecked(h host) bool { return c.Checked[h.name] != nil && !h.Skipped }

// absences reports the hosts with no result that should have been checked, or the other ones.
func (c *comparison) absences(due bool, status preflight.Status, format string) {
	reasons := newGroups[string]()
	for _, h := range c.absent {
		if due == c.shouldBeChecked(h) {
			reasons.add(cmp.Or(strings.TrimSpace(h.Message), "no result was given"), h.name)
		}
	}
	for why, hosts := range reasons.all() {
		c.add(hosts, status, format, why)
	}
}

var notTried = &Check{
	Name: "NotTried", Severity: finding.Warning, TriesPaths: true,
	Summary: "Every connection that the cluster needs between its hosts could be tried.",
	Remedy:  "remove the cause and run preflight again",
	judge: func(c *comparison) {
		var all causes[string]
		for _, t := range c.faults[undecided] {
			why := t.Error
			switch {
			case why != "":
			case t.State == peer.Claimed:
				why = "nothing listens there, and the port is left to the component that is set up on the host"
			case t.State == peer.Listening:
				why = "the listener had reached its deadline, or had made way for a component"
			default:
				why = string(t.State)
			}
			all.add(why, cmp.Or(t.To, t.From), t, false)
		}
		all.each(func(why string, one *cause) {
			c.report(one, "it is not known whether %s can be reached: %s", Some(one.ports), why)
		})
	},
}

var hostRoles = &Check{
	Name: "HostRoles", Severity: finding.Warning,
	Summary: "The inventory's groups or the hosts' kubeadm files tell which hosts are the control plane.",
	Remedy:  "set kubeadm_lint_control_plane_group to the control plane's group, or set kubeadm_lint_config to the path of kubeadm's configuration on each host",
	judge: func(c *comparison) {
		if c.GuessedGroup != "" {
			c.add(nil, preflight.Warn, "the inventory has no group kube_control_plane, so the group %s was taken for the control plane", c.GuessedGroup)
			return
		}
		var workers []string
		for _, h := range c.hosts {
			switch s := c.Stations[h.name]; {
			case s == nil:
			case s.Has(preflight.APIService):
				return
			case h.Operation == preflight.Join && !s.Configured && c.Checked[h.name] != nil:
				workers = append(workers, h.name)
			}
		}
		if len(workers) > 0 {
			c.add(workers, preflight.Warn, "no host is known to be a control plane, so these were all checked as workers")
		}
	},
}
