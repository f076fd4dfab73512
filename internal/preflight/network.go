package preflight

import (
	"net"
	"net/netip"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

const nonlocalBind = "/proc/sys/net/ipv4/ip_nonlocal_bind"

// mainAddress returns the address that kubeadm chooses: the first global one on an interface with a default route, IPv4 before IPv6.
func (n Network) mainAddress() (Address, bool) {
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
	return Address{}, false
}

func (p *Plan) ownAddress(network Network) (netip.Addr, bool) {
	if address, ok := p.advertised(); ok {
		return address, true
	}
	address, ok := network.mainAddress()
	return address.Prefix.Addr(), ok
}

func hostOf(endpoint string) string {
	if host, _, err := net.SplitHostPort(endpoint); err == nil {
		return host
	}
	return endpoint
}

// discoveryHost returns the host that a join by token contacts, or "".
func (p *Plan) discoveryHost() string {
	if p.Step != Join {
		return ""
	}
	return hostOf(p.File.Join.Get("discovery.bootstrapToken.apiServerEndpoint").Str())
}

// apiHosts lists where the host reaches an API server: at the discovery endpoint, and at its own address.
func (p *Plan) apiHosts(network Network) []string {
	var hosts []string
	if host := p.discoveryHost(); host != "" {
		hosts = append(hosts, host)
	}
	if address, ok := p.ownAddress(network); ok && p.ControlPlane {
		hosts = append(hosts, address.String())
	}
	return hosts
}

func (j *judge) proxied(name, host, shown string) {
	switch proxy := j.Proxies[host]; {
	case j.unknown(name, Fail, proxy.Err):
	case proxy.Value != "":
		j.warn(name, "%s would be reached through the proxy %s", shown, proxy.Value)
	default:
		j.pass(name, "%s is reached directly", shown)
	}
}

func (j *judge) apiProxy() {
	for _, host := range j.apiHosts(j.Network.Value) {
		j.proxied("HTTPProxy", host, host)
	}
}

func (j *judge) rangeProxies() {
	for _, prefix := range j.ranges() {
		j.proxied("HTTPProxyCIDR", firstAddress(prefix).String(), prefix.String())
	}
}

func (j *judge) advertiseAddress() {
	const name = "AdvertiseAddress"
	address, ok := j.ownAddress(j.Network.Value)
	// An API server may advertise an address that is translated on the way. etcd has to listen on it.
	_, ownURLs := j.args("etcd.local").Last("listen-peer-urls")
	etcdListens := j.isNew() && j.hasLocalEtcd() && !j.etcdIsUntold() && !ownURLs && len(j.Patches) == 0 && !j.isOn(nonlocalBind)
	switch {
	case j.unknown(name, failIf(etcdListens), j.Network.Err):
	case !ok:
		// Without a file, a flag of kubeadm may yet give the address.
		byFile := j.is(Init) && j.File.Init != nil || j.is(Join) && j.File.Join != nil
		routed := slices.ContainsFunc(j.Network.Value.Routes, func(route Route) bool { return route.To.Bits() == 0 })
		j.add(Result(name, failIf(byFile && !routed && !j.isBare()),
			"no advertise address is set, and the host has no default route from which kubeadm could choose one"))
	case slices.ContainsFunc(j.Network.Value.Addresses, func(own Address) bool { return own.Prefix.Addr() == address }):
		j.pass(name, "the advertise address %s is on this host", address)
	case etcdListens:
		j.fail(name, "the advertise address %s is not on this host, and etcd has to listen there", address)
	default:
		j.warn(name, "the advertise address %s is not on this host, which works only if it is translated to one that is and etcd is external", address)
	}
}

// endpointNames lists the DNS names under which the host has to find the control plane.
func (p *Plan) endpointNames() []string {
	hosts := []string{hostOf(setting(p.cluster.Cluster, "controlPlaneEndpoint", p.Assumed.ControlPlaneEndpoint)), p.discoveryHost()}
	return slices.DeleteFunc(slices.Compact(hosts), func(host string) bool {
		_, isAddress := model.ParseIP(host)
		return host == "" || isAddress
	})
}

func (j *judge) endpoints() {
	const name = "ControlPlaneEndpoint"
	for _, host := range j.endpointNames() {
		if lookup := j.Lookups[host]; lookup.Err == nil {
			j.pass(name, "%s resolves to %s", host, strings.Join(lookup.Value, ", "))
		} else {
			// A proxy resolves names itself, and an installer may add the name to /etc/hosts.
			sure := j.isNew() && !j.isBare() && j.Proxies[host].Value == ""
			j.add(Result(name, failIf(sure), "the control plane's name %s does not resolve: %v", host, lookup.Err))
		}
	}
}
