package fleet

import (
	"net/netip"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

func (c *comparison) duplicates() {
	settled := c.by(func(p *preflight.Profile) string {
		if p.Renamable {
			return ""
		}
		return p.NodeName
	})
	for name, hosts := range c.by(func(p *preflight.Profile) string { return p.NodeName }).all() {
		if len(settled.hosts[name]) > 1 {
			c.add(hosts, "DuplicateNodeName", preflight.Fail, "these hosts all register as the node '%s', and each needs a name of its own", name)
		} else if len(hosts) > 1 {
			c.add(hosts, "DuplicateNodeName", preflight.Warn, "these hosts will all register as the node '%s' unless the installer renames them", name)
		}
	}
	for uuid, hosts := range c.by(func(p *preflight.Profile) string { return p.ProductUUID }).all() {
		if len(hosts) > 1 {
			c.add(hosts, "DuplicateProductUUID", preflight.Warn, "these hosts share the product UUID %s, by which cloud and storage plugins tell nodes apart", uuid)
		}
	}
	for _, hosts := range c.by(func(p *preflight.Profile) string { return p.MachineID }).all() {
		if len(hosts) > 1 {
			c.add(hosts, "DuplicateMachineID", preflight.Warn, "these hosts share one /etc/machine-id, from which systemd derives MAC addresses and DHCP leases")
		}
	}
	c.duplicateMACs()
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
			c.add(hosts, "DuplicateMAC", preflight.Fail, "these hosts share the MAC address %s in %s, where each needs its own", mac, subnet)
		} else if len(hosts) > 1 {
			c.add(hosts, "DuplicateMAC", preflight.Warn, "these hosts share the MAC address %s, which works only on separate networks", mac)
		}
	}
}
