package role

import (
	"cmp"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/fleet"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/peer"
)

// Verdict is how the role ends for a host.
type Verdict struct {
	// Failed names what fails.
	Failed []string
	// Why is set for a host that could not be checked.
	Why         string
	Unreachable bool
}

const (
	trialsEntry  entry[[]fleet.Trial] = "trials"
	verdictEntry entry[Verdict]       = "verdict"
)

// Compare judges all that the play has seen so far. Active lists the hosts of the batch that Ansible has not taken out of it.
func (r *Run) Compare(active []string) *fleet.Report {
	plan := scheduleEntry.value(r.batch, "")
	f := fleet.Fleet{
		Checked: map[string]*fleet.Result{}, Others: map[string]*fleet.Result{}, Stations: map[string]*preflight.Station{},
		Trials: r.trials(), GuessedGroup: plan.GuessedGroup,
	}
	isActive, inBatch := setOf(active), setOf(plan.Batch)
	for _, name := range plan.Batch {
		if lost, isLost := r.lost(name, isActive[name]); isLost {
			checkedEntry.put(r.play, name, lost)
		}
	}
	for _, host := range plan.Hosts {
		f.Expected = append(f.Expected, host.Name)
		if checked := checkedEntry.get(r.play, host.Name); checked != nil {
			f.Checked[host.Name] = &checked.Result
		} else if seen := seenEntry.get(r.play, host.Name); seen != nil && !inBatch[host.Name] {
			f.Others[host.Name] = &seen.Result
		}
		if station := r.stationOf(host, plan); station != nil {
			f.Stations[host.Name] = station
		}
	}
	report := fleet.Compare(f, nil)
	for _, name := range plan.Batch {
		verdict := Verdict{Failed: report.FailedHosts[name]}
		if result := f.Checked[name]; result != nil && result.Operation == "" {
			verdict.Why, verdict.Unreachable = result.Message, r.ResultOf(name).Unreachable
		}
		verdictEntry.put(r.batch, name, verdict)
	}
	return report
}

// lost gives the result of a host that has dropped out during the batch.
func (r *Run) lost(host string, isActive bool) (result Checked, isLost bool) {
	for _, step := range []string{Listen, Connect, Stop} {
		if reply := replyEntry(step).value(r.batch, host); reply.Unreachable {
			return Checked{Result: fleet.Result{Message: reply.Message}, Unreachable: true}, true
		}
	}
	return Checked{Result: fleet.Result{Message: "a task of the role has failed on it, as Ansible has shown above"}}, !isActive
}

// VerdictOn returns what Compare has decided.
func (r *Run) VerdictOn(host string) Verdict { return verdictEntry.value(r.batch, host) }

// trials returns this batch's and the earlier ones'. Of a path that was tried twice, the later result counts.
func (r *Run) trials() []fleet.Trial {
	type key struct {
		from, to string
		socket   peer.Socket
	}
	var trials []fleet.Trial
	ends, tried := map[string]*end{}, map[key]bool{}
	endAt := func(host string) *end {
		if ends[host] == nil {
			ends[host] = r.endAt(host)
		}
		return ends[host]
	}
	for _, path := range pathsEntry.value(r.batch, "") {
		trials, tried[key{path.From, path.To, path.Socket}] = append(trials, trialOf(path, endAt(path.From), endAt(path.To))), true
	}
	earlier := slices.DeleteFunc(trialsEntry.value(r.play, ""), func(t fleet.Trial) bool { return tried[key{t.From, t.To, t.Socket}] })
	trials = append(earlier, trials...)
	trialsEntry.put(r.play, "", trials)
	return trials
}

// end is all that a host has said in the steps.
type end struct {
	post
	connect *Reply
	stop    Reply
	heard   map[peer.Datagram]bool
}

func (r *Run) endAt(host string) *end {
	e := &end{postEntry.value(r.batch, host), replyEntry(Connect).get(r.batch, host), replyEntry(Stop).value(r.batch, host), map[peer.Datagram]bool{}}
	for _, datagram := range e.stop.Datagrams {
		e.heard[datagram] = true
	}
	return e
}

func trialOf(path fleet.Path, from, to *end) fleet.Trial {
	t := fleet.Trial{Path: path, State: to.stateOf(path), Lasted: to.stop.Lasted}
	t.Listen = peer.Wanted{}
	if from.connect == nil || from.connect.Failed {
		t.Answer = peer.Answer{Outcome: peer.NotTried, Error: path.From + " could not be told to connect"}
		if from.connect != nil {
			t.Error += ": " + from.connect.Message
		}
		return t
	}
	t.Answer = cmp.Or(from.connect.Failures[path.ID], peer.Answer{Outcome: peer.Reached})
	there, here := to.stop.Firewall.In, from.stop.Firewall.Out
	if t.Outcome == peer.LostBack {
		there, here = to.stop.Firewall.Out, from.stop.Firewall.In
	}
	if slices.Contains(there, path.Port) {
		t.FirewallThere = to.stop.Firewall.Name
	}
	if slices.Contains(here, path.Port) {
		t.FirewallHere = from.stop.Firewall.Name
	}
	switch {
	case path.Port.Protocol == peer.TCP, t.Outcome != peer.Reached, to.heard[peer.Datagram{Probe: path.ID, Full: true}]:
	case t.State != peer.Listening || !t.Lasted:
		t.Outcome = peer.NotTried
	case to.heard[peer.Datagram{Probe: path.ID}]:
		t.Outcome = peer.LostThere
	default:
		t.Outcome = peer.Dropped
	}
	return t
}
