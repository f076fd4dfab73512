package preflight

import (
	"fmt"
	"net/netip"
	"slices"
)

const rangeOverlap = "RangeOverlap"

func (j *judge) rangeOverlap() {
	if len(j.ranges()) == 0 {
		j.skip(rangeOverlap, "the pod and service ranges are not known here")
		return
	}
	if j.unknown(rangeOverlap, Warn, j.Network.Err) {
		return
	}
	for i, prefix := range j.serviceRanges() {
		j.clearOfHost("service", prefix)
		if i == 0 && j.isNew() {
			j.fixedServices(prefix)
		}
	}
	for _, prefix := range j.podRanges() {
		j.clearOfHost("pod", prefix)
	}
}

// clearOfHost only warns, because an overlap does harm only once a pod or a service gets an address that is in use.
func (j *judge) clearOfHost(of string, prefix netip.Prefix) {
	if clash := j.firstClash(prefix); clash != "" {
		j.warn(rangeOverlap, "the %s range %s overlaps %s", of, prefix, clash)
		return
	}
	j.pass(rangeOverlap, "the %s range %s is clear of the host's networks", of, prefix)
}

func (j *judge) firstClash(prefix netip.Prefix) string {
	main, _ := j.Network.Value.mainAddress()
	clashes := func(other netip.Prefix, device string) bool {
		// A VPN covers everything with two halves, which like a default route are no network of their own.
		if other.Bits() <= 1 || !other.Overlaps(prefix) {
			return false
		}
		// Once a host is a node, what lies within a range is the work of the network plugin or of kube-proxy.
		within := other.Bits() >= prefix.Bits()
		return j.isNew() || !within || device == main.Interface && other.Contains(main.Prefix.Addr())
	}
	for _, address := range j.Network.Value.Addresses {
		if clashes(address.Prefix, address.Interface) {
			return fmt.Sprintf("the address %s on %s", address.Prefix, address.Interface)
		}
	}
	for _, route := range j.Network.Value.Routes {
		if clashes(route.To, route.Interface) {
			return fmt.Sprintf("the route to %s", route.To)
		}
	}
	return ""
}

// fixedServices looks at the two addresses that every cluster uses: kube-proxy takes them from whoever has them now.
func (j *judge) fixedServices(services netip.Prefix) {
	fixed := []netip.Addr{firstAddress(services)}
	if dns, ok := j.cluster.DNSAddress(); ok {
		fixed = append(fixed, dns)
	}
	if own, ok := j.ownAddress(j.Network.Value); ok && slices.Contains(fixed, own) {
		j.fail(rangeOverlap, "the host's own address %s is also that of the kubernetes or DNS service", own)
	}
}
