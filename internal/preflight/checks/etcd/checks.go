// Package etcd has the checks of a running etcd, whether it is kubeadm's own or an external one.
package etcd

import (
	"net/url"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

// Checks lists them.
var Checks = []*check.Check{
	quorum,
	members,
	peers,
	identity,
	alarms,
	quota,
}

var controlPlanes = check.When{Text: "control-plane join, upgrade and member; init with an external etcd", Holds: func(p *preflight.Plan) bool {
	return p.ControlPlane && p.RunsKubelet() && (!p.Is(preflight.Init) || !p.HasLocalEtcd())
}}

var localJoin = check.When{Text: "control-plane join with a local etcd", Holds: func(p *preflight.Plan) bool { return p.Is(preflight.Join) && p.HasLocalEtcd() }}

// stops is the set of operations that a fault of etcd is sure to stop.
type stops int

const (
	stopsControlPlanes stops = 1 << iota
	stopsUpgrades
	stopsTheRest
	stopsAll = stopsControlPlanes | stopsUpgrades | stopsTheRest
)

// fault is one thing that is wrong with etcd, whatever the host is about to do.
type fault struct {
	stops           stops
	message, remedy string
	// spares is the peer URL of the one control plane that can still join, or "".
	spares string
}

// judged makes a check's judgement of a function that finds faults. sound says what holds without any.
func judged(find func(*check.Host, observation) []fault, sound func(observation) string) func(*check.Host) {
	return func(h *check.Host) {
		seen, err := survey.Get(h)
		switch {
		case seen.Unasked != "":
			h.Skip("%s", seen.Unasked)
		case err != nil:
			h.Skip("etcd could not be asked")
		default:
			report(h, find(h, seen))
			if text := sound(seen); text != "" {
				h.Pass("%s", text)
			} else {
				h.Skip("etcd's answer does not tell")
			}
		}
	}
}

// report fails only the operation that a fault stops. A member has nothing to do, and so is only warned.
func report(h *check.Host, faults []fault) {
	operation := stopsTheRest
	switch {
	case h.Is(preflight.Member):
		operation = 0
	case h.IsUpgrade():
		operation = stopsUpgrades
	case h.Is(preflight.Join):
		operation = stopsControlPlanes
	}
	for _, f := range faults {
		if result := h.FailIf(f.stops&operation != 0, "%s", f.message); f.remedy != "" {
			result.Remedy("%s", f.remedy)
		}
	}
}

// Needs lists the facts that Obstacles gets.
var Needs = []check.Need{survey, facts.Network}

// Obstacles lists what a control-plane member sees in the way of other hosts' joins.
func Obstacles(h *check.Host) []preflight.Obstacle {
	if !h.Is(preflight.Member) || !h.ControlPlane {
		return nil
	}
	seen, err := survey.Get(h)
	if err != nil {
		return nil
	}
	var obstacles []preflight.Obstacle
	for _, f := range slices.Concat(quorumFaults(h, seen), memberFaults(h, seen), alarmFaults(h, seen), quotaFaults(h, seen)) {
		if f.stops&stopsControlPlanes != 0 {
			obstacles = append(obstacles, preflight.Obstacle{Message: f.message, Remedy: f.remedy, StopsWorkers: f.stops == stopsAll, Spares: hostOf(f.spares)})
		}
	}
	return obstacles
}

func hostOf(endpoint string) string {
	if address, err := url.Parse(endpoint); err == nil {
		return address.Hostname()
	}
	return ""
}
