// Package fleet compares hosts with each other, and groups them by what fails. Its work grows linearly with the hosts.
package fleet

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

// Result is what Ansible registered for the preflight module on one host.
type Result struct {
	preflight.Report
	// ControllerTime is the controller's clock before and after the task.
	ControllerTime []float64 `json:"controller_time"`
	// Message says why a result has no operation, unless Ansible has skipped the task.
	Message string `json:"msg"`
	Skipped bool   `json:"skipped"`
}

// Fleet is the hosts to compare, by their names in the inventory.
type Fleet struct {
	// Checked hosts answer for their own checks. Others are only compared with.
	Checked, Others map[string]*Result
	// Expected lists the hosts that should be in one of the two.
	Expected []string

	// The rest comes only from the role. Stations has the hosts that are a part of the cluster's network.
	Stations map[string]*preflight.Station
	Trials   []Trial
	// GuessedGroup is the group that was taken for the control plane by its name alone.
	GuessedGroup string
}

// Row is one fault with the hosts that have it.
type Row struct {
	preflight.Check
	Hosts []string `json:"hosts"`
	// Affected are further hosts that fail, because they need what the others lack.
	Affected []string `json:"affected,omitempty"`
}

// Report is the verdict on a fleet. Its Outcome has the checks that compare hosts.
type Report struct {
	preflight.Outcome
	// Rows has every failure, warning and ignored check of any host, the worst first.
	Rows []Row `json:"rows"`
	// FailedHosts gives the names of what fails, for each checked host with a failure.
	FailedHosts map[string][]string `json:"failed_hosts"`
	// Operations gives the checked hosts by their operation.
	Operations  map[string][]string `json:"operations"`
	NotCompared []string            `json:"not_compared"`
}

// Compare judges the hosts together. ignore is added to the list of each host, for the checks that compare them.
func Compare(f Fleet, ignore []string) *Report {
	report := &Report{FailedHosts: map[string][]string{}, Operations: map[string][]string{}, NotCompared: []string{}}
	c := &comparison{Fleet: f}
	names := slices.Concat(f.Expected, slices.Collect(maps.Keys(f.Checked)), slices.Collect(maps.Keys(f.Others)))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if h := (host{name, cmp.Or(f.Checked[name], f.Others[name], &Result{})}); h.Operation != "" {
			c.hosts = append(c.hosts, h)
		} else if c.absent = append(c.absent, h); !c.shouldBeChecked(h) {
			report.NotCompared = append(report.NotCompared, finding.Printable(name))
		}
	}
	c.sortTrials(f.Trials)
	for _, c.current = range Checks() {
		c.current.judge(c)
	}

	checked := slices.DeleteFunc(slices.Clone(c.hosts), func(h host) bool { return f.Checked[h.name] == nil })
	lists := newIgnoreLists(ignore, checked)
	report.Outcome = c.applyIgnoreLists(lists, ignore, checked)
	own := hostRows(checked)
	report.Rows = arrange(slices.Concat(c.rows, own))
	for _, h := range checked {
		report.Operations[h.Operation] = append(report.Operations[h.Operation], h.name)
	}
	report.blame(f, arrange(c.rows), lists)
	report.blame(f, arrange(own), ignoreLists{})
	return report
}

// blame gives each checked host the failures that it does not ignore. One that names no host, such as too small a range, is everyone's.
func (r *Report) blame(f Fleet, rows []Row, lists ignoreLists) {
	for _, row := range rows {
		if row.Status != preflight.Fail {
			continue
		}
		hosts := slices.Concat(row.Hosts, row.Affected)
		if len(hosts) == 0 {
			hosts = slices.Collect(maps.Keys(f.Checked))
		}
		for _, name := range hosts {
			if f.Checked[name] != nil && !lists.byHost[name].Covers(row.Check) && !slices.Contains(r.FailedHosts[name], row.Name) {
				r.FailedHosts[name] = append(r.FailedHosts[name], row.Name)
			}
		}
	}
}

// Some names the first few of many hosts.
func Some(hosts []string) string {
	const few = 6
	if len(hosts) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(hosts[:few-1], ", "), len(hosts)-few+1)
	}
	return strings.Join(hosts, ", ")
}
