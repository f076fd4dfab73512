package fleet

import (
	"cmp"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/peer"
)

// What a path is for, beside the services of a station and the name of a network plugin.
const (
	endpointUse preflight.Service = "the endpoint"
	extraUse    preflight.Service = "an extra port"
)

// Path is a connection that the cluster needs.
type Path struct {
	ID uint32 `json:"id"`
	// To is "" for the shared endpoint.
	From string            `json:"from"`
	To   string            `json:"to,omitempty"`
	Use  preflight.Service `json:"use"`
	peer.Socket
	// Listen is where the other host stands in for the component.
	Listen peer.Wanted `json:"listen,omitzero"`
	// MTU is the smaller of the two hosts'.
	MTU int `json:"mtu,omitempty"`
	// Serves is the one of the two that cannot do its work without the path.
	Serves string `json:"serves"`
	// Optional tells that the cluster starts without the path.
	Optional bool `json:"optional,omitempty"`
	// Shared tells that both hosts have the address, so that there is nothing to try.
	Shared bool `json:"shared,omitempty"`
}

// LeadsToComponent reports whether the path leads to one of Kubernetes's own components.
func (p Path) LeadsToComponent() bool {
	return slices.Contains([]preflight.Service{preflight.APIService, preflight.KubeletService, preflight.EtcdClientService, preflight.EtcdPeerService}, p.Use)
}

// LeadsToPlugin reports whether the path is the network plugin's.
func (p Path) LeadsToPlugin() bool {
	return !p.LeadsToComponent() && p.Use != endpointUse && p.Use != extraUse
}

// Place is a host with its station.
type Place struct {
	Name string
	*preflight.Station
}

// Paths lists what a batch of hosts has to try: every path that one of them needs, and a few of those that lead to each.
// The control planes come first among the places. Workers try only their two neighbours, so the list grows linearly.
func Paths(places []Place, batch map[string]bool, overlay []OverlayPort) []Path {
	having := func(service preflight.Service) []Place {
		return slices.DeleteFunc(slices.Clone(places), func(p Place) bool { return !p.Has(service) })
	}
	nodes, servers, members := having(preflight.KubeletService), having(preflight.APIService), having(preflight.EtcdPeerService)
	if !slices.ContainsFunc(members, func(p Place) bool { return !p.EtcdIsAGuess && p.Has(preflight.APIService) }) {
		members = slices.DeleteFunc(members, func(p Place) bool { return p.EtcdIsAGuess })
	}

	m := &mapper{batch: batch, samples: map[sample]int{}}
	for _, server := range servers {
		for _, node := range nodes {
			m.toService(node, server, preflight.APIService, Path{Serves: node.Name})
			m.toService(server, node, preflight.KubeletService, Path{Serves: node.Name, Optional: server.Tunnelled})
		}
		for _, member := range members {
			m.toService(server, member, preflight.EtcdClientService, Path{Serves: later(server, member, places)})
		}
	}
	for _, from := range members {
		for _, to := range members {
			m.toService(from, to, preflight.EtcdPeerService, Path{Serves: later(from, to, members)})
		}
	}
	for i, node := range nodes {
		// The ring closes at the first node, unless there are only two.
		if before := (i + len(nodes) - 1) % len(nodes); i > 0 || len(nodes) > 2 {
			serves := nodes[max(i, before)].Name
			m.betweenNodes(node, nodes[before], serves, overlay)
			m.betweenNodes(nodes[before], node, serves, overlay)
		}
		m.toEndpoint(node, servers)
	}
	return m.paths
}

// later returns the host that joins after the other.
func later(a, b Place, order []Place) string {
	if a.Joined != b.Joined && a.Joined || a.Joined == b.Joined && slices.Index(order, a) < slices.Index(order, b) {
		return b.Name
	}
	return a.Name
}

type sample struct {
	host string
	port peer.Port
}

type mapper struct {
	batch   map[string]bool
	paths   []Path
	samples map[sample]int
}

func (m *mapper) toService(from, to Place, service preflight.Service, path Path) {
	contact := to.Services[service]
	path.Use, path.Port, path.Listen.Claims = service, peer.Port{Protocol: peer.TCP, Number: contact.At.Port()}, claims(service)
	m.add(from, to, contact, path)
}

func (m *mapper) betweenNodes(from, to Place, serves string, overlay []OverlayPort) {
	contact := to.Services[preflight.KubeletService]
	if !from.Has(preflight.APIService) {
		m.toService(from, to, preflight.KubeletService, Path{Serves: serves, Optional: true})
	}
	for _, each := range overlay {
		path := Path{Use: cmp.Or(preflight.Service(each.Plugin), extraUse), Serves: serves}
		path.Port = each.Port
		_, neighbours := from.Beside(contact.At.Addr())
		isTCP := each.Port.Protocol == peer.TCP
		if isTCP {
			path.Listen.Claims = claims(preflight.KubeletService)
		}
		switch {
		case each.AcrossSubnets && neighbours, each.Port.Protocol == peer.IPIP && contact.At.Addr().Is6():
		case each.Plugin != "" && isTCP && to.Joined: // a second connection from a BGP peer may restart its session
		case each.Plugin == "calico" && to.Joined && !from.Joined: // Calico drops tunnel packets from a host that is no node yet
		default:
			m.add(from, to, contact, path)
		}
	}
}

func (m *mapper) add(from, to Place, contact preflight.Contact, path Path) {
	const samples = 2
	if from.Name == to.Name || !contact.At.IsValid() {
		return
	}
	if key := (sample{to.Name, path.Port}); !m.batch[path.Serves] {
		if m.samples[key]++; !m.batch[to.Name] || m.samples[key] > samples {
			return
		}
	}
	path.From, path.To, path.Address = from.Name, to.Name, contact.At.Addr()
	path.Listen.Socket = peer.Socket{Address: contact.Arrives, Port: path.Port}
	_, theirs := to.With(path.Address)
	_, ours := from.With(path.Address)
	path.Shared, path.MTU = ours && theirs, min(mtu(from.Station), mtu(to.Station))
	m.record(path)
}

// toEndpoint adds the shared endpoint, unless it is simply the address of an API server.
func (m *mapper) toEndpoint(node Place, servers []Place) {
	at := node.EndpointAt
	if node.Endpoint == "" && !node.Joined && !node.Configured && len(servers) > 0 {
		at = servers[0].EndpointAt
	}
	isServer := func(p Place) bool { return slices.Contains(at, p.Services[preflight.APIService].At) }
	if !m.batch[node.Name] || slices.ContainsFunc(servers, isServer) {
		return
	}
	for _, address := range at {
		socket := peer.Socket{Address: address.Addr(), Port: peer.Port{Protocol: peer.TCP, Number: address.Port()}}
		m.record(Path{From: node.Name, Use: endpointUse, Socket: socket, Serves: node.Name})
	}
}

func (m *mapper) record(path Path) {
	path.ID = uint32(len(m.paths))
	m.paths = append(m.paths, path)
}

// mainInterface returns the interface of the node's address, or of etcd's on a host that is no node.
func mainInterface(s *preflight.Station) (preflight.Interface, bool) {
	return s.With(cmp.Or(s.Services[preflight.KubeletService].Arrives, s.Services[preflight.EtcdPeerService].Arrives))
}

// mtu takes IPv6's least for an interface that is not known.
func mtu(s *preflight.Station) int {
	main, _ := mainInterface(s)
	return cmp.Or(main.MTU, 1280)
}

// claims lists the files that kubeadm or kubespray writes before it starts the component of a service.
func claims(service preflight.Service) []string {
	switch service {
	case preflight.APIService:
		return []string{preflight.Manifest("kube-apiserver")}
	case preflight.KubeletService:
		return []string{preflight.KubeletConf, preflight.BootstrapKubeletConf, model.KubeletConfigPath, "/etc/kubernetes/kubelet.env"}
	}
	return []string{preflight.Manifest("etcd"), "/etc/etcd.env", "/etc/default/etcd", "/etc/etcd", "/etc/systemd/system/etcd.service"}
}
