package network

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var rangeOverlap = &check.Check{
	Name: "RangeOverlap", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The ranges in podSubnet and serviceSubnet do not overlap the host's addresses and routes. " +
		"An overlap is a warning. The check fails if the host's own address is the one that the kubernetes or the DNS Service will get.",
	Remedy: "choose a podSubnet and a serviceSubnet that the host's networks do not use",
	When:   check.AnyNode,
	Needs:  []check.Need{facts.Network},
	Judge:  judgeRangeOverlap,
}

func judgeRangeOverlap(h *check.Host) {
	if len(h.Ranges()) == 0 {
		h.Skip("the pod and service ranges are not known here")
		return
	}
	if h.Unknown(preflight.Warn, facts.Network.Err(h)) {
		return
	}
	for i, prefix := range h.ServiceRanges() {
		clearOfHost(h, "service", prefix)
		if i == 0 && h.IsNew() {
			fixedServices(h, prefix)
		}
	}
	for _, prefix := range h.PodRanges() {
		clearOfHost(h, "pod", prefix)
	}
}

// clearOfHost only warns, because an overlap does harm only once a pod or a service gets an address that is in use.
func clearOfHost(h *check.Host, of string, prefix netip.Prefix) {
	if clash := firstClash(h, prefix); clash != "" {
		h.Warn("the %s range %s overlaps %s on this host", of, prefix, clash)
		return
	}
	h.Pass("the %s range %s is clear of the host's networks", of, prefix)
}

func firstClash(h *check.Host, prefix netip.Prefix) string {
	main, _ := facts.MainAddress(facts.Network.Value(h))
	nodeMask, _ := h.View.NodeMask(prefix)
	clashes := func(other netip.Prefix, device string, toPeer bool) bool {
		// A VPN covers everything with two halves, which like a default route are no network of their own.
		if other.Bits() <= 1 || !other.Overlaps(prefix) {
			return false
		}
		if other.Bits() < prefix.Bits() || device == main.Interface && other.Contains(main.Prefix.Addr()) {
			return true
		}
		// Within a range lies the work of the network plugin and of kube-proxy, which a reset leaves behind.
		return h.IsNew() && !isPluginDevice(device) && (!toPeer || other.Bits() < nodeMask)
	}
	for _, address := range facts.Network.Value(h).Addresses {
		if clashes(address.Prefix, address.Interface, false) {
			return fmt.Sprintf("the address %s on %s", address.Prefix, address.Interface)
		}
	}
	for _, route := range facts.Network.Value(h).Routes {
		if clashes(route.To, route.Interface, route.HasGateway && slices.Contains(h.PodRanges(), prefix)) {
			return fmt.Sprintf("the route to %s", route.To)
		}
	}
	return ""
}

// isPluginDevice knows the interfaces of the common network plugins and of kube-proxy. A route with none is a blackhole, as Calico leaves.
func isPluginDevice(device string) bool {
	return device == "" || slices.ContainsFunc([]string{
		"cni", "flannel", "cali", "tunl0", "vxlan", "wireguard.cali", "cilium", "lxc", "weave", "kube-", "tun-", "antrea", "ovn", "veth", "nodelocaldns",
	}, func(prefix string) bool { return strings.HasPrefix(device, prefix) })
}

// fixedServices looks at the two addresses that every cluster uses: kube-proxy takes them from whoever has them now.
func fixedServices(h *check.Host, services netip.Prefix) {
	fixed := []netip.Addr{facts.FirstAddress(services)}
	if dns, ok := h.View.DNSAddress(); ok {
		fixed = append(fixed, dns)
	}
	if own, ok := facts.OwnAddress(h); ok && slices.Contains(fixed, own) {
		h.Fail("the host's own address %s is also that of the kubernetes or DNS service, so kube-proxy would take over its traffic", own)
	}
}
