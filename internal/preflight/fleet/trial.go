package fleet

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/peer"
)

// Trial is a path with what came of it.
type Trial struct {
	Path
	peer.Answer
	// State is that of the listener's socket, and Lasted tells that it was there until the end.
	State  peer.State `json:"state,omitempty"`
	Lasted bool       `json:"lasted,omitempty"`
	// FirewallThere and FirewallHere name the firewall of To and of From, where it has a rule that may stop such packets.
	FirewallThere string `json:"firewall_there,omitempty"`
	FirewallHere  string `json:"firewall_here,omitempty"`
}

// fault is what a trial shows. Each kind is the matter of one check.
type fault int

const (
	sound fault = iota
	blocked
	wrongAddress
	largeLost
	undecided
	deadEndpoint
)

// sortTrials gives the trials by their faults.
func (c *comparison) sortTrials(trials []Trial) {
	c.faults, c.reached, c.answers = map[fault][]Trial{}, map[sample]bool{}, map[netip.Addr]bool{}
	for _, t := range trials {
		if t.Outcome == peer.Reached {
			c.reached[sample{t.To, t.Port}], c.answers[t.Address] = true, true
		}
	}
	for _, t := range trials {
		if c.Stations[t.From] != nil && (t.To == "" || c.Stations[t.To] != nil) {
			shown := c.faultOf(t)
			c.faults[shown] = append(c.faults[shown], t)
		}
	}
}

func (c *comparison) faultOf(t Trial) fault {
	expectsListener := t.State == peer.Listening && t.Lasted
	switch {
	case t.Shared:
		return wrongAddress
	case t.Outcome == peer.Reached:
		return sound
	case t.Outcome == peer.NotTried:
		return undecided
	case t.To == "":
		return deadEndpoint
	case t.Outcome == peer.LostThere, t.Outcome == peer.LostBack && expectsListener:
		return largeLost
	case t.Outcome == peer.WrongAnswer && expectsListener:
		return wrongAddress
	case t.Outcome == peer.Refused && t.State == peer.Claimed && !t.LeadsToComponent():
		return sound // the refusal has come back, and the plugin may start its program later
	case t.Outcome == peer.WrongAnswer, t.Outcome == peer.LostBack, t.Outcome == peer.Refused && !expectsListener && t.State != peer.Busy:
		return undecided
	}
	if _, found := c.betterAddress(t); found || c.contact(t).IsTranslated() && t.FirewallThere == "" {
		return wrongAddress
	}
	return blocked
}

// contact returns how the path's address came to be used. The overlay runs between the kubelets' addresses.
func (c *comparison) contact(t Trial) preflight.Contact {
	services := c.Stations[t.To].Services
	return cmp.Or(services[t.Use], services[preflight.KubeletService])
}

// betterAddress returns an interface that the two hosts share a subnet with, if nothing but the address explains a failure.
func (c *comparison) betterAddress(t Trial) (preflight.Interface, bool) {
	from := c.Stations[t.From]
	_, beside := from.Beside(t.Address)
	if !t.Shared && t.Outcome != peer.WrongAnswer && (beside || t.FirewallThere != "" && t.Outcome != peer.NoRoute || c.answers[t.Address]) {
		return preflight.Interface{}, false
	}
	for _, other := range c.Stations[t.To].Interfaces {
		_, neighbours := from.Beside(other.Address.Addr())
		if _, same := from.With(other.Address.Addr()); neighbours && !same && other.Address.Addr() != t.Address && other.Address.Addr().Is4() == t.Address.Is4() {
			return other, true
		}
	}
	return preflight.Interface{}, false
}

// installerMayOpen reports whether an installer has yet to set up the host whose own firewall is in the way.
func (c *comparison) installerMayOpen(t Trial) bool {
	return t.FirewallThere != "" && c.Stations[t.To].Bare || t.FirewallHere != "" && c.Stations[t.From].Bare
}

// cause is the trials that one row reports.
type cause struct {
	// hosts are where the remedy applies, others their counterparts, and served those that suffer from a sure failure.
	hosts, others, served []string
	addresses, ports      []string
	status                preflight.Status
	first                 Trial
}

// causes gathers trials under keys, in the order in which the keys come.
type causes[K comparable] struct {
	keys  []K
	byKey map[K]*cause
}

func (all *causes[K]) add(key K, host string, t Trial, sure bool) {
	if all.byKey[key] == nil {
		if all.keys = append(all.keys, key); all.byKey == nil {
			all.byKey = map[K]*cause{}
		}
		all.byKey[key] = &cause{status: preflight.Warn, first: t}
	}
	one := all.byKey[key]
	other := t.From
	if other == host {
		other = t.To
	}
	one.hosts, one.others = append(one.hosts, host), append(one.others, other)
	one.addresses, one.ports = append(one.addresses, t.Address.String()), append(one.ports, t.Port.String()+" ("+string(t.Use)+")")
	if sure {
		one.status = preflight.Fail
	}
	if sure && !t.Optional {
		one.served = append(one.served, t.Serves)
	}
}

// each visits the causes, whose lists are then sorted and have nothing twice.
func (all *causes[K]) each(visit func(K, *cause)) {
	for _, key := range all.keys {
		one := all.byKey[key]
		for _, list := range []*[]string{&one.hosts, &one.others, &one.served, &one.addresses, &one.ports} {
			slices.Sort(*list)
			*list = slices.Compact(*list)
		}
		visit(key, one)
	}
}

// report adds the row of a cause.
func (c *comparison) report(one *cause, format string, args ...any) *Row {
	row := c.add(one.hosts, one.status, format, args...)
	row.Affected = slices.DeleteFunc(one.served, func(host string) bool {
		_, named := slices.BinarySearch(one.hosts, host)
		return named
	})
	return row
}

// describe says what became of the packets.
func describe(outcome peer.Outcome) string {
	switch outcome {
	case peer.Refused:
		return "the connection is refused"
	case peer.Rejected:
		return "the packets are rejected, or no machine has the address"
	case peer.NoRoute:
		return "there is no route"
	}
	return "the packets are dropped"
}
