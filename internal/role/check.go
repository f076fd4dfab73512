package role

import (
	"cmp"
	"os"
	"path/filepath"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/fleet"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/run"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/peer"
)

// Upgrade is the role's name for the upgrade that suits a host's part.
const Upgrade = "upgrade"

// Part is what a host is told for its check.
type Part struct {
	Role string `json:"role"`
	// Guessed tells that the role comes from a group's name alone, so that a file on the host outranks it.
	Guessed bool `json:"guessed,omitempty"`
	// Outside tells that the host is not in the batch, and is only looked at.
	Outside bool `json:"outside,omitempty"`
	// Founder is the host that has yet to create the cluster, and Stores what its init will store there.
	Founder string `json:"founder,omitempty"`
	Stores  []byte `json:"stores,omitempty"`
	// Hold is how long a process may keep the binary for the next steps, if that was sent.
	Hold time.Duration `json:"hold,omitempty"`
}

// Extras is what the role learns from a host beyond the preflight module's result.
type Extras struct {
	Station *preflight.Station `json:"station,omitempty"`
	Stores  []byte             `json:"stores,omitempty"`
	Process [2]string          `json:"process,omitzero"`
}

// Check runs on a host.
func (p Part) Check(options preflight.Options) (report *preflight.Report, extras Extras, err error) {
	// The listener of a play that was killed would have the ports that are about to be checked.
	peer.Stop("")
	if report, extras.Station, extras.Stores, err = run.ForRole(p.apply(options)); err != nil {
		return nil, extras, err
	}
	if self, _ := os.Executable(); p.Hold > 0 && filepath.Base(self) != "kubeadm-lint" {
		started, _ := peer.Start(peer.Orders{Lifetime: p.Hold}) // without it, the binary is sent again
		extras.Process = started.Process
	}
	return report, extras, nil
}

func (p Part) apply(options preflight.Options) preflight.Options {
	if p.Guessed && options.Config != "" {
		p.Role = preflight.AnyNode
	}
	if options.Role = cmp.Or(options.Role, p.Role); p.Founder != "" {
		options.Planned = &preflight.PlannedCluster{Host: p.Founder, Config: string(p.Stores)}
	}
	switch {
	case p.Outside:
		options.Operation, options.ConfigOptional, options.PullImages, options.EtcdLatency = preflight.Auto, true, false, false
	case options.Operation == Upgrade && options.Role == preflight.FirstControlPlane:
		options.Operation = preflight.UpgradeApply
	case options.Operation == Upgrade:
		options.Operation = preflight.UpgradeNode
	}
	return options
}

// Checked is the result of a host's check, or of the attempt.
type Checked struct {
	fleet.Result
	Extras
	Changed     bool `json:"changed"`
	Unreachable bool `json:"unreachable"`
}

const (
	// partEntry is there for the hosts that the batch checks or looks at, and visitedEntry once that is done.
	partEntry    entry[Part] = "part"
	visitedEntry entry[bool] = "visited"
	// checkedEntry is a host's result in its own batch, and seenEntry its latest from any.
	checkedEntry entry[Checked] = "checked"
	seenEntry    entry[Checked] = "seen"
	// processEntry is the listener that a host has now.
	processEntry entry[[2]string] = "process"
)

// PartOf returns what a host is told, or nil if it is not due for a check.
func (r *Run) PartOf(host string) *Part {
	part := partEntry.get(r.batch, host)
	if part == nil || visitedEntry.value(r.batch, host) {
		return nil
	}
	if first := firstEntry.value(r.batch, ""); first != host {
		if seen := seenEntry.value(r.play, first); seen.Operation == preflight.Init {
			part.Founder, part.Stores = first, seen.Stores
		}
	}
	return part
}

// RecordCheck keeps a host's result.
func (r *Run) RecordCheck(host string, result Checked) {
	visitedEntry.put(r.batch, host, true)
	processEntry.put(r.batch, host, result.Process)
	seenEntry.put(r.play, host, result)
	if !partEntry.value(r.batch, host).Outside {
		checkedEntry.put(r.play, host, result)
	}
}

// ResultOf returns what a host's own check has given.
func (r *Run) ResultOf(host string) Checked { return checkedEntry.value(r.play, host) }

// ProcessOn returns the listener that holds the binary on a host, or empty strings.
func (r *Run) ProcessOn(host string) [2]string { return processEntry.value(r.batch, host) }
