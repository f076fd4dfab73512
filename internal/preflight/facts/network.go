package facts

import (
	"net/netip"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

// MainAddress returns the address that kubeadm and the kubelet choose when they are given none.
func MainAddress(n probe.Network) (probe.Address, bool) { return chooseAddress(n, true) }

// chooseAddress takes the first global address on the interface of a default route, or else on the loopback interface.
// Every IPv4 route to 0.0.0.0 counts as a default route, and of IPv6's those with a gateway.
// https://github.com/kubernetes/apimachinery/blob/v0.34.4/pkg/util/net/interface.go
func chooseAddress(n probe.Network, prefersIPv4 bool) (probe.Address, bool) {
	for _, ipv4 := range []bool{prefersIPv4, !prefersIPv4} {
		for _, route := range n.Routes {
			if to := route.To.Addr(); !to.IsUnspecified() || to.Is4() != ipv4 || !ipv4 && !route.HasGateway {
				continue
			}
			for _, device := range []string{route.Interface, loopbackDevice} {
				if address, ok := globalAddress(n, device, ipv4); ok || device == "" {
					return address, ok // at a route with no interface, such as a blackhole, kubeadm gives up
				}
			}
		}
	}
	return probe.Address{}, false
}

const loopbackDevice = "lo"

func globalAddress(n probe.Network, device string, ipv4 bool) (probe.Address, bool) {
	for _, address := range n.Addresses {
		if ip := address.Prefix.Addr(); address.Interface == device && ip.Is4() == ipv4 && ip.IsGlobalUnicast() {
			return address, true
		}
	}
	return probe.Address{}, false
}

// OwnAddress returns the advertise address, as it is given or as kubeadm will choose it. It needs Network.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/util/config/initconfiguration.go
func OwnAddress(h *check.Host) (netip.Addr, bool) {
	given, isSet := h.Advertised()
	if isSet && !given.IsLoopback() {
		return given, true
	}
	network := Network.Value(h)
	address, ok := chooseAddress(network, !given.Is6())
	if isSet { // a loopback address asks for the global one on that interface
		if address, ok = globalAddress(network, loopbackDevice, true); !ok {
			address, ok = globalAddress(network, loopbackDevice, false)
		}
	}
	return address.Prefix.Addr(), ok
}

// HasAddress reports whether an address is one of the host's. It needs Network.
func HasAddress(h *check.Host, address netip.Addr) bool {
	return slices.ContainsFunc(Network.Value(h).Addresses, func(own probe.Address) bool { return own.Prefix.Addr() == address })
}

// FirstAddress is the first one that a range gives out. In the service range it is that of the Service kubernetes.
func FirstAddress(prefix netip.Prefix) netip.Addr { return prefix.Masked().Addr().Next() }
