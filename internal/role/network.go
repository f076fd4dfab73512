package role

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/fleet"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/peer"
)

// duty is one host's share of a batch's paths.
type duty struct {
	Listen  peer.Orders
	In, Out []fleet.Path
}

// post is what a host that connects has to know of one that listens.
type post struct {
	Nonce  string
	States map[string]peer.State
}

func (p post) stateOf(path fleet.Path) peer.State { return p.States[fmt.Sprint(path.Listen.Socket)] }

const (
	pathsEntry entry[[]fleet.Path] = "paths"
	dutyEntry  entry[duty]         = "duty"
	postEntry  entry[post]         = "post"
)

func replyEntry(step string) entry[Reply] { return entry[Reply](step) }

// PlanPaths gives every host its duty, once the hosts are checked.
func (r *Run) PlanPaths() Visits {
	plan := scheduleEntry.value(r.batch, "")
	var places []fleet.Place
	for _, host := range plan.Hosts {
		if station := r.stationOf(host, plan); station != nil && plan.Network {
			places = append(places, fleet.Place{Name: host.Name, Station: station})
		}
	}
	paths := fleet.Paths(places, setOf(plan.Batch), plan.Overlay)
	pathsEntry.put(r.batch, "", paths)

	in, out := map[string][]fleet.Path{}, map[string][]fleet.Path{}
	for _, path := range paths {
		if !path.Shared {
			in[path.To], out[path.From] = append(in[path.To], path), append(out[path.From], path)
		}
	}
	var visited []string
	longest := 0
	for _, host := range plan.Hosts {
		if len(in[host.Name])+len(out[host.Name]) > 0 || r.ProcessOn(host.Name)[0] != "" {
			visited, longest = append(visited, host.Name), max(longest, len(out[host.Name]))
		}
	}
	// Three tasks follow, of which none is slower than the check but for its waits.
	lifetime := 3*time.Since(plan.Began) + plan.lifetime(len(visited), 2*peer.Patience) + time.Duration(longest/peer.AtOnce)*2*peer.Patience
	for _, name := range visited {
		nonce := fmt.Sprintf("%.12x", sha256.Sum256([]byte(plan.Secret+name)))
		d := duty{peer.Orders{Nonce: nonce, Lifetime: lifetime}, in[name], out[name]}
		for _, path := range d.In {
			if !slices.ContainsFunc(d.Listen.Sockets, func(w peer.Wanted) bool { return w.Socket == path.Listen.Socket }) {
				d.Listen.Sockets = append(d.Listen.Sockets, path.Listen)
			}
		}
		dutyEntry.put(r.batch, name, d)
	}
	return Visits{Others: share(visited, plan.Batch)}
}

// stationOf returns nil for a host that is no part of the cluster's network.
func (r *Run) stationOf(host Host, plan schedule) *preflight.Station {
	station := seenEntry.value(r.play, host.Name).Station
	if station == nil || host.Bystander && !station.Joined && !station.Configured {
		return nil
	}
	if plan.KubeVIP && station.Has(preflight.APIService) {
		station.Balancer = cmp.Or(station.Balancer, "kube-vip")
	}
	return station
}

// OrdersFor returns what a host is told at a step, or nil if it has nothing to do.
func (r *Run) OrdersFor(step, host string) *Orders {
	d := dutyEntry.value(r.batch, host)
	hasPaths := len(d.In)+len(d.Out) > 0
	switch {
	case replyEntry(Listen).value(r.batch, host).Unreachable:
	case step == Listen && hasPaths:
		return &Orders{Listen: &d.Listen}
	case step == Connect && len(d.Out) > 0:
		return &Orders{Connect: r.probes(d.Out)}
	case step == Stop && hasPaths:
		return &Orders{Stop: r.ending(d)}
	case step == Stop && d.Listen.Nonce != "":
		return &Orders{Stop: &Ending{}}
	}
	return nil
}

func (r *Run) probes(paths []fleet.Path) (probes []peer.Probe) {
	for _, path := range paths {
		there := postEntry.value(r.batch, path.To)
		probe, state := peer.Probe{ID: path.ID, Socket: path.Socket}, there.stateOf(path)
		switch {
		case state == peer.Listening:
			probe.Nonce, probe.MTU = there.Nonce, path.MTU
		case path.Port.Protocol != peer.TCP, path.LeadsToPlugin() && state == peer.Busy:
			continue
		case path.LeadsToComponent():
			probe.MTU = path.MTU // they all speak TLS, and end a connection on which something else comes
		}
		probes = append(probes, probe)
	}
	return probes
}

func (r *Run) ending(d duty) *Ending {
	ending, failures := &Ending{Nonce: d.Listen.Nonce}, map[string]map[uint32]peer.Answer{}
	for _, path := range slices.Concat(d.In, d.Out) {
		if _, read := failures[path.From]; !read {
			failures[path.From] = replyEntry(Connect).value(r.batch, path.From).Failures
		}
		_, failed := failures[path.From][path.ID]
		if ending.Troubled = ending.Troubled || failed; !slices.Contains(ending.Ports, path.Port) {
			ending.Ports = append(ending.Ports, path.Port)
		}
	}
	for _, path := range d.In {
		if path.Port.Protocol != peer.TCP {
			ending.Datagrams += 2
		}
	}
	return ending
}

// RecordReply keeps a host's reply at a step.
func (r *Run) RecordReply(step, host string, reply Reply) {
	replyEntry(step).put(r.batch, host, reply)
	if step != Listen {
		return
	}
	d := dutyEntry.value(r.batch, host)
	p := post{d.Listen.Nonce, map[string]peer.State{}}
	for i, wanted := range d.Listen.Sockets {
		if p.States[fmt.Sprint(wanted.Socket)] = peer.State(cmp.Or(reply.Message, "the listener gave no answer")); i < len(reply.States) {
			p.States[fmt.Sprint(wanted.Socket)] = reply.States[i]
		}
	}
	postEntry.put(r.batch, host, p)
	processEntry.put(r.batch, host, reply.Process)
}
