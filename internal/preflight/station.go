package preflight

import (
	"net/netip"
	"slices"
)

// Service is something that other hosts of the cluster connect to.
type Service string

// The services.
const (
	APIService        Service = "the API server"
	KubeletService    Service = "the kubelet"
	EtcdClientService Service = "etcd's clients"
	EtcdPeerService   Service = "etcd's peers"
)

// Station is a host's place in the cluster's network.
type Station struct {
	Services   map[Service]Contact `json:"services"`
	Interfaces []Interface         `json:"interfaces"`
	// Joined tells that the host is a node already, and Bare that nothing is installed on it yet.
	Joined bool `json:"joined,omitempty"`
	Bare   bool `json:"bare,omitempty"`
	// Configured tells that the host has a file of kubeadm's.
	Configured bool `json:"configured,omitempty"`
	// EtcdIsAGuess tells that nothing on the host says whether kubeadm will run etcd there.
	EtcdIsAGuess bool `json:"etcd_is_a_guess,omitempty"`
	// Tunnelled tells that the API server here has an egress selector, and so may not connect to kubelets itself.
	Tunnelled bool `json:"tunnelled,omitempty"`

	// Endpoint is the cluster's shared endpoint, and EndpointAt where this host finds it. Both are empty for one behind a proxy.
	Endpoint   string           `json:"endpoint,omitempty"`
	EndpointAt []netip.AddrPort `json:"endpoint_at,omitempty"`
	// Balancer names a file on the host that may bring up a virtual address or a load balancer.
	Balancer string `json:"balancer,omitempty"`
}

// Contact is where other hosts find a service.
type Contact struct {
	At netip.AddrPort `json:"at"`
	// Arrives is the host's own address to which the packets come. It differs from At where that is translated on the way.
	Arrives netip.Addr `json:"arrives"`
	// Chosen tells that no setting gives the address, so that it is the component's own choice.
	Chosen bool `json:"chosen,omitempty"`
}

// IsTranslated reports whether the address is not the host's own.
func (c Contact) IsTranslated() bool { return c.At.Addr() != c.Arrives }

// Interface is one address of the host with its interface.
type Interface struct {
	Name    string       `json:"name"`
	Address netip.Prefix `json:"address"`
	MTU     int          `json:"mtu"`
}

// Has reports whether the host offers a service.
func (s *Station) Has(service Service) bool { return s.Services[service].At.IsValid() }

// With returns the interface that has an address.
func (s *Station) With(address netip.Addr) (Interface, bool) {
	return s.find(func(own Interface) bool { return own.Address.Addr() == address })
}

// Beside returns the interface whose subnet holds an address.
func (s *Station) Beside(address netip.Addr) (Interface, bool) {
	return s.find(func(own Interface) bool { return own.Address.Contains(address) })
}

func (s *Station) find(matches func(Interface) bool) (Interface, bool) {
	if i := slices.IndexFunc(s.Interfaces, matches); i >= 0 {
		return s.Interfaces[i], true
	}
	return Interface{}, false
}
