package fleet

import (
	"cmp"
	"strconv"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

var packetSize = &Check{
	Name: "PacketSize", Severity: finding.ErrorOrWarning, TriesPaths: true,
	Summary: "Packets as large as the interfaces' MTU get through wherever small ones do. Otherwise connections open and then hang. At stage bare, a host's own firewall only gives a warning.",
	Remedy:  "lower the interfaces' MTU to that of the network between the hosts, or let ICMP's 'packet too big' messages through",
	judge: func(c *comparison) {
		trials, partners := c.faults[largeLost], map[string]map[string]bool{}
		firewalls := map[string]string{}
		for _, t := range trials {
			firewalls[t.To], firewalls[t.From] = cmp.Or(firewalls[t.To], t.FirewallThere), cmp.Or(firewalls[t.From], t.FirewallHere)
			mark(partners, t.From, t.To)
			mark(partners, t.To, t.From)
		}
		type key struct {
			mtu      int
			firewall string
			sure     bool
		}
		var all causes[key]
		for _, t := range trials {
			// The fault lies with the host that has it with more partners, then with one that has a firewall, and then with the newer.
			host, other := t.Serves, t.From
			if other == host {
				other = t.To
			}
			if len(partners[other]) > len(partners[host]) || len(partners[other]) == len(partners[host]) && firewalls[host] == "" && firewalls[other] != "" {
				host = other
			}
			sure := firewalls[host] == "" || !c.Stations[host].Bare
			all.add(key{t.MTU, firewalls[host], sure}, host, t, sure)
		}
		all.each(func(k key, one *cause) {
			c.report(one, "small packets pass between %s and %s, but full-sized ones (MTU %d) are lost on %s%s",
				Some(one.hosts), Some(one.others), k.mtu, Some(one.ports), byFirewall(k.firewall, one))
		})
	},
}

var mixedMTU = &Check{
	Name: "MixedMTU", Severity: finding.Warning,
	Summary: "The interfaces with the nodes' addresses have the same MTU. Otherwise an overlay's largest packets do not fit on some hosts.",
	Remedy:  "give the interfaces the same MTU, or set the network plugin's MTU to fit the smallest",
	judge: func(c *comparison) {
		c.mixed("the MTU", func(h host) string {
			if station := c.Stations[h.name]; station != nil && station.Has(preflight.KubeletService) {
				if main, known := mainInterface(station); known {
					return strconv.Itoa(main.MTU)
				}
			}
			return ""
		})
	},
}
