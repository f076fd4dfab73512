package fleet

import (
	"fmt"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/peer"
)

var addressReachable = &Check{
	Name: "AddressReachable", Severity: finding.ErrorOrWarning, TriesPaths: true,
	Summary: "The other hosts reach each kubelet, API server and etcd at the address that it will advertise. The address of a NAT interface, as under Vagrant, is the usual cause of a failure. " +
		"The check only warns where an installer may yet set the address, or where a virtual address may yet come up.",
	Remedy: "set the kubelet's node-ip and localAPIEndpoint.advertiseAddress (in kubespray, ip) to an address that the other hosts reach",
	judge: func(c *comparison) {
		var all causes[peer.Socket]
		for _, t := range c.faults[wrongAddress] {
			to, contact := c.Stations[t.To], c.contact(t)
			mayChange := to.Bare && contact.Chosen || contact.IsTranslated() && !to.Joined
			all.add(peer.Socket{Address: t.Address}, t.To, t, !t.Optional && !mayChange)
		}
		all.each(func(_ peer.Socket, one *cause) {
			t := one.first
			address := t.Address.String()
			if own, isOwn := c.Stations[t.To].With(t.Address); isOwn {
				address += " (" + own.Name + ")"
			}
			if c.contact(t).Chosen {
				address += ", which is chosen because no setting names one,"
			}
			row := c.report(one, "the address %s is for %s, but %s", address, Some(one.ports), c.whyWrong(t, Some(one.others)))
			if better, found := c.betterAddress(t); found {
				row.Remedy = fmt.Sprintf("set %s (in kubespray, ip) to an address that the other hosts reach: %s has %s on %s",
					settingOf(t.Path), t.To, better.Address.Addr(), better.Name)
			}
		})
	},
}

func (c *comparison) whyWrong(t Trial, others string) string {
	switch {
	case t.Shared:
		return "it is also an address of " + others + ", as behind the NAT of a desktop hypervisor"
	case t.Outcome == peer.WrongAnswer:
		return "when " + others + " connects to it, another machine answers"
	case c.contact(t).IsTranslated():
		return "it is not the host's own, and does not lead there from " + others + ": " + describe(t.Outcome)
	}
	return "it cannot be reached from " + others + ": " + describe(t.Outcome)
}

func settingOf(path Path) string {
	if path.Use == preflight.KubeletService || !path.LeadsToComponent() {
		return "the kubelet's node-ip"
	}
	return "localAPIEndpoint.advertiseAddress and the kubelet's node-ip"
}
