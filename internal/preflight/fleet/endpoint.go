package fleet

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/peer"
)

var endpointReachable = &Check{
	Name: "EndpointReachable", Severity: finding.ErrorOrWarning, TriesPaths: true,
	Summary: "Every node reaches controlPlaneEndpoint. Before the cluster exists, the check only warns where a load balancer may be waiting " +
		"for the API server, or where an installer, a static pod or keepalived may bring the address up.",
	Remedy: "start the load balancer or set up the virtual address, or correct controlPlaneEndpoint",
	judge: func(c *comparison) {
		e := c.newEndpoints()
		if e.first != "" {
			c.judgeFirstEndpoint(e)
		}
		type key struct {
			at      peer.Socket
			outcome peer.Outcome
			why     string
		}
		var all causes[key]
		for _, t := range c.faults[deadEndpoint] {
			// One address of a name is enough.
			if why, sure := e.explain(t); why != "" && !e.connected[t.From] {
				all.add(key{t.Socket, t.Outcome, why}, t.From, t, sure)
			}
		}
		all.each(func(k key, one *cause) {
			at := netip.AddrPortFrom(k.at.Address, k.at.Port.Number).String()
			if name := cmp.Or(c.Stations[one.first.From].Endpoint, at); name != at {
				at = name + " (" + at + ")"
			}
			c.report(one, "the control plane's endpoint %s cannot be reached from %s: %s; %s", at, Some(one.hosts), describe(k.outcome), k.why)
		})
	},
}

// endpoints is what tells whether a dead endpoint can still come up.
type endpoints struct {
	stations  map[string]*preflight.Station
	owners    map[netip.Addr]string
	connected map[string]bool
	running   bool
	// first is the host that will run the init, and balancer says what may bring the endpoint up.
	first, balancer string
}

func (c *comparison) newEndpoints() endpoints {
	e := endpoints{stations: c.Stations, owners: map[netip.Addr]string{}, connected: map[string]bool{}}
	for _, t := range c.faults[sound] {
		e.connected[t.From] = e.connected[t.From] || t.To == ""
	}
	for _, h := range c.hosts {
		s := c.Stations[h.name]
		if s == nil {
			continue
		}
		for _, own := range s.Interfaces {
			e.owners[own.Address.Addr()] = h.name
		}
		e.running = e.running || s.Joined && s.Has(preflight.APIService)
		if h.Operation == preflight.Init && e.first == "" {
			e.first = h.name
		}
		if s.Bare {
			e.balancer = "the installer may yet set it up"
		} else if s.Balancer != "" && e.balancer == "" {
			e.balancer = fmt.Sprintf("%s on %s may yet bring it up", s.Balancer, h.name)
		}
	}
	return e
}

// explain returns "" for a failure that is to be expected.
func (e endpoints) explain(t Trial) (why string, sure bool) {
	name, owned := e.owners[t.Address]
	_, beside := e.stations[t.From].Beside(t.Address)
	switch {
	case e.running:
		return "the cluster is running, so the endpoint should answer", true
	case owned && t.Outcome == peer.Refused && e.stations[name].Services[preflight.APIService].At.Port() == t.Port.Number:
		return "", false // the API server will listen on all of the host's addresses, and the listener binds only one
	case e.connected[e.first] && t.Outcome != peer.Refused:
		return e.first + " does reach it", !e.stations[t.From].Bare
	case e.balancer != "":
		return e.balancer, false
	case owned:
		return "the address is that of " + name + ", where nothing is set up to serve it", true
	case t.Outcome == peer.NoRoute, t.Outcome == peer.Rejected && beside:
		return "no host has a static pod or a keepalived that could bring it up", true
	}
	return "that is to be expected only of a load balancer that waits for its first API server", false
}

// judgeFirstEndpoint finds an endpoint that is the own address of a control plane which has yet to join through it.
func (c *comparison) judgeFirstEndpoint(e endpoints) {
	first := c.Stations[e.first]
	if e.running || first.Balancer != "" || len(first.EndpointAt) == 0 || slices.Contains(first.EndpointAt, first.Services[preflight.APIService].At) {
		return
	}
	other := e.owners[first.EndpointAt[0].Addr()]
	if s := c.Stations[other]; s != nil && other != e.first && s.Balancer == "" && s.Services[preflight.APIService].At == first.EndpointAt[0] {
		c.add([]string{e.first}, preflight.FailIf(!first.Bare), "the control plane's endpoint %s is the address of %s, which has no API server until it has joined",
			first.Endpoint, other).Remedy = "point controlPlaneEndpoint at " + e.first + ", or at a load balancer"
	}
}
