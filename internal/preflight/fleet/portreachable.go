package fleet

import (
	"fmt"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/peer"
)

var portReachable = &Check{
	Name: "PortReachable", Severity: finding.ErrorOrWarning, TriesPaths: true,
	Summary: "Each host reaches the ports that it needs on the others: the API servers, the kubelets, etcd and the network plugin. " +
		"The check only warns of a host's own firewall at stage bare, and of a worker that cannot reach another worker's kubelet.",
	Remedy: "open the port in the security group or the firewall between the hosts",
	judge: func(c *comparison) {
		type key struct {
			atSource, sure bool
			// port is zero where the row is about a host, and host is "" where it is about a port.
			port     peer.Port
			host     string
			outcome  peer.Outcome
			firewall string
		}
		trials := c.faults[blocked]
		atSource := c.sourcesAtFault(trials)
		isSure := func(t Trial) bool { return !t.Optional && !c.installerMayOpen(t) }
		needed, ports := map[sample]bool{}, map[string]map[peer.Port]bool{}
		for _, t := range trials {
			if !atSource(t) {
				needed[sample{t.To, t.Port}] = needed[sample{t.To, t.Port}] || isSure(t)
				mark(ports, t.To, t.Port)
			}
		}
		var all causes[key]
		for _, t := range trials {
			switch {
			case atSource(t):
				all.add(key{atSource: true, host: t.From}, t.From, t, isSure(t))
			case len(ports[t.To]) > 1 && !c.answers[t.Address]:
				all.add(key{host: t.To}, t.To, t, isSure(t))
			default:
				all.add(key{sure: needed[sample{t.To, t.Port}], port: t.Port, outcome: t.Outcome, firewall: t.FirewallThere}, t.To, t, isSure(t))
			}
		}
		all.each(func(k key, one *cause) {
			t, ports := one.first, strings.Join(one.ports, ", ")
			if k.atSource {
				row := c.report(one, "%s cannot reach %s on %s: %s%s", t.From, ports, Some(one.others), describe(t.Outcome), byFirewall(t.FirewallHere, one))
				if t.FirewallHere != "" {
					row.Remedy = "allow these outgoing connections in " + t.FirewallHere
				}
				return
			}
			row := c.report(one, "%s at %s cannot be reached from %s: %s%s", ports, Some(one.addresses), Some(one.others), describe(t.Outcome), byFirewall(t.FirewallThere, one))
			if t.FirewallThere != "" {
				row.Remedy = openIn(t.FirewallThere, t.Port, len(one.ports))
			} else if t.Outcome == peer.Refused {
				row.Message += " although the host listens there, so another machine has the address or a firewall on the way answers for it"
			}
		})
	},
}

// sourcesAtFault tells the trials whose cause lies with the host that connects: only it has a firewall in the way,
// or it fails with several hosts that others reach.
func (c *comparison) sourcesAtFault(trials []Trial) func(Trial) bool {
	missed := map[string]map[string]bool{}
	for _, t := range trials {
		if c.reached[sample{t.To, t.Port}] && !t.Optional {
			mark(missed, t.From, t.To)
		}
	}
	return func(t Trial) bool {
		return t.FirewallThere == "" && (t.FirewallHere != "" || t.Outcome == peer.NoRoute || len(missed[t.From]) > 1 && c.reached[sample{t.To, t.Port}])
	}
}

func mark[V comparable](sets map[string]map[V]bool, key string, value V) {
	if sets[key] == nil {
		sets[key] = map[V]bool{}
	}
	sets[key][value] = true
}

func byFirewall(name string, one *cause) string {
	if name == "" {
		return ""
	}
	return fmt.Sprintf(", and the firewall of %s (%s) has a rule that may do that", Some(one.hosts), name)
}

func openIn(firewall string, port peer.Port, ports int) string {
	switch {
	case ports > 1:
		return "open these ports in " + firewall
	case port.Protocol == peer.IPIP:
		return "allow IP protocol 4 in " + firewall
	case firewall == "firewalld":
		return fmt.Sprintf("run firewall-cmd --permanent --add-port=%s, and then firewall-cmd --reload", port)
	case firewall == "ufw":
		return fmt.Sprintf("run ufw allow %s", port)
	}
	return "open the port in " + firewall
}
