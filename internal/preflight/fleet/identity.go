package fleet

import (
	"net/netip"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

var duplicateNodeName = &Check{
	Name: "DuplicateNodeName", Severity: finding.Error,
	Summary: "No two hosts register under the same node name.",
	Remedy:  "give each host its own hostname or nodeRegistration.name",
	judge: func(c *comparison) {
		settled := c.by(func(h host) string {
			if h.Profile.Renamable {
				return ""
			}
			return h.Profile.NodeName
		})
		for name, hosts := range c.by(func(h host) string { return h.Profile.NodeName }).all() {
			if len(settled.hosts[name]) > 1 {
				c.add(hosts, preflight.Fail, "these hosts all register as the node '%s', and each needs a name of its own", name)
			} else if len(hosts) > 1 {
				c.add(hosts, preflight.Warn, "these hosts will all register as the node '%s' unless the installer renames them", name)
			}
		}
	},
}

var duplicateProductUUID = &Check{
	Name: "DuplicateProductUUID", Severity: finding.Warning,
	Summary: "No two hosts have the same product UUID, as cloned machines may.",
	Remedy:  "give each cloned machine its own UUID in the hypervisor",
	judge: func(c *comparison) {
		for uuid, hosts := range c.by(func(h host) string { return h.Profile.ProductUUID }).all() {
			if len(hosts) > 1 {
				c.add(hosts, preflight.Warn, "these hosts share the product UUID %s, by which cloud and storage plugins tell nodes apart", uuid)
			}
		}
	},
}

var duplicateMachineID = &Check{
	Name: "DuplicateMachineID", Severity: finding.Warning,
	Summary: "No two hosts have the same /etc/machine-id, as cloned machines may.",
	Remedy:  "empty /etc/machine-id on the clones, run systemd-machine-id-setup and reboot",
	judge: func(c *comparison) {
		for _, hosts := range c.by(func(h host) string { return h.Profile.MachineID }).all() {
			if len(hosts) > 1 {
				c.add(hosts, preflight.Warn, "these hosts share one /etc/machine-id, from which systemd derives MAC addresses and DHCP leases")
			}
		}
	},
}

var duplicateMAC = &Check{
	Name: "DuplicateMAC", Severity: finding.ErrorOrWarning,
	Summary: "No two hosts have the same MAC address on a physical interface. The check fails if two such interfaces have different addresses in one subnet, and otherwise warns.",
	Remedy:  "give each interface its own MAC address",
	judge:   (*comparison).duplicateMACs,
}

// duplicateMACs fails where two hosts have one MAC and different addresses of one subnet.
// With the same address too, as behind the NAT of a desktop hypervisor, each has a network to itself.
func (c *comparison) duplicateMACs() {
	type segment struct {
		mac    string
		subnet netip.Prefix
	}
	type owner struct {
		host    string
		address netip.Addr
	}
	macs, first, clashing := newGroups[string](), map[segment]owner{}, map[string]netip.Prefix{}
	for _, h := range c.hosts {
		for _, link := range h.Profile.Links {
			macs.add(link.MAC, h.name)
			key := segment{link.MAC, link.Address.Masked()}
			other, seen := first[key]
			hasIt := func(own preflight.Link) bool { return own.Address.Addr() == other.address }
			if !seen {
				first[key] = owner{h.name, link.Address.Addr()}
			} else if link.Address.Addr().Is4() && other.host != h.name && !slices.ContainsFunc(h.Profile.Links, hasIt) {
				clashing[link.MAC] = key.subnet
			}
		}
	}
	for mac, hosts := range macs.all() {
		if subnet, clashes := clashing[mac]; clashes {
			c.add(hosts, preflight.Fail, "these hosts share the MAC address %s in %s, where each needs its own", mac, subnet)
		} else if len(hosts) > 1 {
			c.add(hosts, preflight.Warn, "these hosts share the MAC address %s, which works only on separate networks", mac)
		}
	}
}
