package facts

import (
	"net/netip"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

// MainAddress returns the address that kubeadm chooses: the first global one on an interface with a default route, IPv4 before IPv6.
func MainAddress(n probe.Network) (probe.Address, bool) {
	for _, ipv4 := range []bool{true, false} {
		for _, route := range n.Routes {
			if route.To.Bits() != 0 || route.To.Addr().Is4() != ipv4 {
				continue
			}
			for _, address := range n.Addresses {
				if ip := address.Prefix.Addr(); address.Interface == route.Interface && ip.Is4() == ipv4 && ip.IsGlobalUnicast() {
					return address, true
				}
			}
		}
	}
	return probe.Address{}, false
}

// OwnAddress returns the advertise address, as it is given or as kubeadm will choose it. It needs Network.
func OwnAddress(h *check.Host) (netip.Addr, bool) {
	if address, ok := h.Advertised(); ok {
		return address, true
	}
	address, ok := MainAddress(Network.Value(h))
	return address.Prefix.Addr(), ok
}

// HasAddress reports whether an address is one of the host's. It needs Network.
func HasAddress(h *check.Host, address netip.Addr) bool {
	return slices.ContainsFunc(Network.Value(h).Addresses, func(own probe.Address) bool { return own.Prefix.Addr() == address })
}
