package model

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// The ports of a default configuration.
const (
	KubeletPort           = 10250
	KubeletHealthzPort    = 10248
	ProxyMetricsPort      = 10249
	ProxyHealthzPort      = 10256
	ControllerManagerPort = 10257
	SchedulerPort         = 10259
	EtcdClientPort        = 2379
	EtcdPeerPort          = 2380
	EtcdMetricsPort       = 2381
)

// Listener is one TCP socket that a component opens in the node's network.
type Listener struct {
	Component catalog.Component
	// Setting is the flag or the field that decides the port.
	Setting string
	// Address is zero where it is not known, as the node's own may not be.
	Address netip.Addr
	Port    int
	// Given is where a file gives the port, and nil for a default.
	Given *yamldoc.Node
	// Optional tells that the component runs on if it cannot listen.
	Optional bool
}

// Owner names the listener in a message.
func (l Listener) Owner() string {
	switch l.Component {
	case catalog.APIServer:
		return "the API server"
	case catalog.ControllerManager:
		return "the controller manager"
	case catalog.Scheduler:
		return "the scheduler"
	case catalog.Kubelet:
		return "the kubelet"
	}
	return string(l.Component) + "'s " + l.Setting
}

// Overlaps reports whether two listeners cannot both have their sockets.
func (l Listener) Overlaps(other Listener) bool {
	return l.Port == other.Port && (l.Address == other.Address || l.Address.IsUnspecified() || other.Address.IsUnspecified())
}

// Listeners returns the kubelet's, but for those that are switched off or unknown.
func (k *KubeletSettings) Listeners() []Listener {
	var all []Listener
	for _, server := range []struct {
		port, address string
		usual         int64
	}{{"port", "address", KubeletPort}, {"readOnlyPort", "address", 0}, {"healthzPort", "healthzBindAddress", KubeletHealthzPort}} {
		n := k.Value(server.port)
		port, _ := n.Int()
		if port <= 0 || server.port == "port" && k.Written("enableServer").IsFalse() {
			continue
		}
		l := Listener{Component: catalog.Kubelet, Setting: server.port, Port: int(port)}
		l.Address, _ = SplitAddress(k.Value(server.address).Str())
		if port != server.usual {
			l.Given = n
		}
		all = append(all, l)
	}
	return all
}

// ProxyListeners returns kube-proxy's.
func (v *View) ProxyListeners() []Listener {
	all := []Listener{
		{Setting: "metricsBindAddress", Address: loopbackFor(netip.Addr{}), Port: ProxyMetricsPort},
		{Setting: "healthzBindAddress", Address: netip.IPv4Unspecified(), Port: ProxyHealthzPort},
	}
	for i := range all {
		l := &all[i]
		l.Component, l.Optional = catalog.Proxy, !v.Proxy.Get("bindAddressHardFail").IsTrue()
		if n := v.Proxy.Get(l.Setting); n.Str() != "" {
			address, port := SplitAddress(n.Str())
			l.Address, l.Port, l.Given = address, cmp.Or(port, l.Port), n
		}
	}
	return all
}

// MostURLs bounds one list of etcd's, so that a comparison of every pair is quick, whatever the file holds.
const MostURLs = 16

// PodListeners returns those of one of the StaticPods, on a node with a bind port and an advertise address, which may be zero.
func (v *View) PodListeners(component catalog.Component, own netip.Addr, bindPort int) []Listener {
	line := cmp.Or(v.GivenArguments(component), new(CommandLine))
	server := Listener{Component: component, Setting: "secure-port", Address: loopbackFor(netip.Addr{})}
	switch component {
	case catalog.Etcd:
		return slices.Concat(
			line.etcdListeners("listen-client-urls", EtcdClientPort, loopbackFor(own), own),
			line.etcdListeners("listen-peer-urls", EtcdPeerPort, own),
			line.etcdListeners("listen-metrics-urls", EtcdMetricsPort, loopbackFor(own)),
			line.etcdListeners("listen-client-http-urls", 0),
		)
	case catalog.APIServer:
		server.Address, server.Port = netip.IPv4Unspecified(), bindPort
	case catalog.ControllerManager:
		server.Port = ControllerManagerPort
	default:
		server.Port = SchedulerPort
	}
	if n := line.Given("bind-address"); n != nil {
		server.Address, _ = ParseIP(n.Str())
	}
	if server.Given = line.Given("secure-port"); server.Given != nil {
		port, _ := strconv.ParseInt(server.Given.Str(), 0, 32)
		server.Port = int(port)
	}
	if server.Port <= 0 {
		return nil
	}
	return []Listener{server}
}

func (c *CommandLine) etcdListeners(flag string, usual int, addresses ...netip.Addr) []Listener {
	var all []Listener
	if n := c.Given(flag); n != nil {
		for _, url := range strings.SplitN(n.Str(), ",", MostURLs) {
			if address, port := SplitAddress(url); port > 0 && !strings.HasPrefix(url, "unix") {
				all = append(all, Listener{Component: catalog.Etcd, Setting: flag, Address: address, Port: port, Given: n})
			}
		}
		return all
	}
	for _, address := range addresses {
		all = append(all, Listener{Component: catalog.Etcd, Setting: flag, Address: address, Port: usual})
	}
	return all
}

// loopbackFor returns the loopback address in the family of another, and IPv4's for the zero address.
func loopbackFor(address netip.Addr) netip.Addr {
	if address.Is6() {
		return netip.IPv6Loopback()
	}
	return netip.AddrFrom4([4]byte{127, 0, 0, 1})
}

// SplitAddress takes apart an address, a host with a port, or a URL. What it lacks comes back as zero.
func SplitAddress(text string) (netip.Addr, int) {
	if _, rest, isURL := strings.Cut(text, "://"); isURL {
		text = strings.TrimSuffix(rest, "/")
	}
	host, digits, err := net.SplitHostPort(text)
	if err != nil {
		host = text
	}
	address, _ := ParseIP(host)
	if host == "localhost" {
		address = loopbackFor(address)
	}
	port, _ := strconv.ParseUint(digits, 10, 16)
	return address, int(port)
}
