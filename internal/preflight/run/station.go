package run

import (
	"cmp"
	"net/netip"
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

// stationer works out a host's station.
type stationer struct {
	*check.Host
	station *preflight.Station
}

func newStation(survey *check.Survey, plan *preflight.Plan) *preflight.Station {
	if plan.Is(preflight.Reset) {
		return nil
	}
	h := survey.Host("the station", plan, facts.Network, facts.Lookup, facts.Proxy, facts.Text, facts.Path, facts.Files)
	s := stationer{h, &preflight.Station{
		Services: map[preflight.Service]preflight.Contact{},
		Joined:   h.Is(preflight.Member) || h.IsUpgrade(), Bare: h.Stage == preflight.Bare, Configured: len(h.File.Documents) > 0,
	}}
	s.station.Bare = s.station.Bare && !s.station.Joined
	for _, own := range facts.Network.Value(h).Addresses {
		// Every host may have the same addresses on these: a balancer's, or those of all services.
		if own.Prefix.Addr().IsGlobalUnicast() && own.Interface != "lo" && own.Interface != "kube-ipvs0" {
			s.station.Interfaces = append(s.station.Interfaces, preflight.Interface{Name: own.Interface, Address: own.Prefix, MTU: own.MTU})
		}
	}
	if h.RunsKubelet() {
		s.findKubelet()
		s.findEndpoint()
	}
	if s.station.Joined {
		s.findRunningPods()
	} else {
		s.findPlannedPods()
	}
	if !h.HasLocalEtcd() && h.RunsEtcd() {
		access, _ := model.ParseIP(cmp.Or(h.Assumed.AccessAddress, h.Assumed.AdvertiseAddress))
		s.offer(preflight.EtcdClientService, access, model.EtcdClientPort)
		s.offer(preflight.EtcdPeerService, access, model.EtcdPeerPort)
	}
	s.station.Balancer = finding.Printable(s.balancer())
	return s.station
}

// offer records a service. With no address given, it is at that of the default route.
func (s stationer) offer(service preflight.Service, address netip.Addr, port int) {
	main, _ := facts.MainAddress(facts.Network.Value(s.Host))
	contact := preflight.Contact{Chosen: !address.IsValid() || address.IsUnspecified()}
	if contact.Chosen {
		address = main.Prefix.Addr()
	}
	own, _ := facts.OwnAddress(s.Host)
	for _, arrives := range []netip.Addr{address, own, main.Prefix.Addr()} {
		if facts.HasAddress(s.Host, arrives) && address.IsGlobalUnicast() && port > 0 {
			contact.At, contact.Arrives = netip.AddrPortFrom(address, uint16(port)), arrives
			s.station.Services[service] = contact
			return
		}
	}
}

// findKubelet chooses the node's address as the kubelet does: --node-ip, an address of the node's name, then the default route's.
// https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/kubelet/nodestatus/setters.go
func (s stationer) findKubelet() {
	listeners := s.Kubelet.Listeners()
	server := slices.IndexFunc(listeners, func(l model.Listener) bool { return l.Setting == "port" })
	if server < 0 {
		return
	}
	flag, _, _ := strings.Cut(s.Kubelet.Flag("node-ip").Str(), ",")
	if flag == "" && s.Node == nil && !s.station.Joined {
		flag = s.Assumed.AdvertiseAddress
	}
	address, _ := model.ParseIP(strings.TrimSpace(flag))
	given, wantsIPv6 := address.IsValid() && !address.IsUnspecified(), address.Is6()
	if !given {
		name, _ := s.NodeName()
		own := slices.DeleteFunc(s.resolve(name), func(found netip.Addr) bool { return !facts.HasAddress(s.Host, found) })
		if address = (netip.Addr{}); len(own) > 0 {
			address = own[max(0, slices.IndexFunc(own, func(found netip.Addr) bool { return found.Is6() == wantsIPv6 }))]
		}
	}
	s.offer(preflight.KubeletService, address, listeners[server].Port)
	if contact, offered := s.station.Services[preflight.KubeletService]; offered {
		contact.Chosen = !given
		s.station.Services[preflight.KubeletService] = contact
	}
}

// resolve returns the addresses of a name that can be another host's, or the address itself.
func (s stationer) resolve(host string) (found []netip.Addr) {
	texts := []string{host}
	if _, isAddress := model.ParseIP(host); !isAddress && host != "" {
		texts = facts.Lookup.Value(s.Host, host)
	}
	for _, text := range texts {
		if address, _ := model.ParseIP(text); address.IsGlobalUnicast() {
			found = append(found, address)
		}
	}
	return found
}

func (s stationer) findEndpoint() {
	endpoint, port := s.ControlPlaneEndpoint(), s.BindPort()
	if s.station.Joined {
		kubeconfig, _ := kubeapi.ReadContext(preflight.KubeletConf)
		endpoint, port = strings.TrimSuffix(strings.TrimPrefix(kubeconfig.Server, "https://"), "/"), 443
	}
	host := preflight.HostOf(endpoint)
	if host == "" || facts.Proxy.Value(s.Host, host) != "" {
		return
	}
	_, given := model.SplitAddress(endpoint)
	s.station.Endpoint = finding.Printable(endpoint)
	for _, address := range s.resolve(host) {
		s.station.EndpointAt = append(s.station.EndpointAt, netip.AddrPortFrom(address, uint16(cmp.Or(given, port))))
	}
}

// balancer returns a static pod that is not kubeadm's, as those of kube-vip and HAProxy are, or the file of such a service.
func (s stationer) balancer() string {
	for _, file := range facts.Files.Value(s.Host, model.ManifestDir) {
		name := path.Base(file)
		if !strings.HasPrefix(name, ".") && !slices.Contains(model.StaticPods, catalog.Component(strings.TrimSuffix(name, ".yaml"))) {
			return path.Join(model.ManifestDir, name)
		}
	}
	for _, file := range []string{"/etc/keepalived/keepalived.conf", "/etc/corosync/corosync.conf", "/etc/haproxy/haproxy.cfg"} {
		if facts.Exists(s.Host, file) {
			return file
		}
	}
	return ""
}
