package preflight

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

// Probes lists what a plan needs to know beyond the facts that every run gathers.
type Probes struct {
	Texts, Paths, Disks, Programs []string
	// Lookups are names to resolve.
	Lookups []string
	Modules []string
	// Runtime tells to ask the runtime at Socket, or at the one that is found if that is "".
	Runtime bool
	Socket  string
	Etcd    EtcdAccess
	// SyncDir is where to time synced writes, or "".
	SyncDir string
	// Images is nil unless they are to be pulled.
	Images *ImageOrder
}

// Probes returns what to ask the host.
func (p *Plan) Probes() Probes {
	probes := Probes{Texts: []string{productUUID, machineID}}
	if p.is(Reset) {
		return probes
	}
	probes.Texts = append(probes.Texts, p.caCertPath())
	if p.runsEtcd() {
		probes.Disks = []string{p.etcdDataDir()}
		if p.EtcdLatency {
			probes.SyncDir = p.etcdDataDir()
		}
	}
	if !p.RunsKubelet() {
		return probes
	}
	resolvConf, _ := p.kubelet.value("resolvConf", "resolv-conf")
	probes.Texts = append(probes.Texts, swaps, forwardIPv4, forwardIPv6, bridgeNetfilter, nonlocalBind, hostResolvConf, model.ResolvedResolvConf, resolvConf)
	probes.Paths = slices.Concat(p.unwrittenFiles(), p.etcdCertificates(), p.upgradedManifests(), p.namedPaths())
	probes.Disks = append(probes.Disks, p.kubelet.rootDir())
	probes.Modules, probes.Programs = append(p.proxyModules(), ConfigsModule), []string{"uname"}
	probes.Runtime, probes.Socket = !p.isBare(), p.socket()
	probes.Etcd, probes.Images = p.externalEtcd(), p.imageOrder()
	if p.IsUpgrade() {
		return probes
	}
	// The patch of kubeadm may still be open, and the first has the longest list.
	for _, program := range (Version{Release: p.Kubeadm.Release}).programs(p.Kubernetes.Release) {
		probes.Programs = append(probes.Programs, program.name)
	}
	name, _ := p.nodeName()
	probes.Lookups = append(p.endpointNames(), name)
	if p.isNew() && p.hasLocalEtcd() {
		probes.Paths = append(probes.Paths, p.etcdDataDir())
	}
	return probes
}

// ListenAddresses lists the ports to try, some of them on the address that kubeadm would choose.
func (p *Plan) ListenAddresses(network Network) []string {
	if !p.isNew() {
		return nil
	}
	var addresses []string
	for _, port := range p.ports(network) {
		addresses = append(addresses, port.address())
	}
	return addresses
}

// ProxiedHosts lists the hosts for which the proxy is wanted. They depend on the address that kubeadm would choose.
func (p *Plan) ProxiedHosts(network Network) []string {
	hosts := append(p.endpointNames(), p.apiHosts(network)...)
	for _, prefix := range p.ranges() {
		hosts = append(hosts, firstAddress(prefix).String())
	}
	return hosts
}

func firstAddress(prefix netip.Prefix) netip.Addr { return prefix.Masked().Addr().Next() }

// socket returns the runtime's socket, or "" where kubeadm would look for one.
func (p *Plan) socket() string {
	socket := setting(p.node, "nodeRegistration.criSocket", p.Assumed.CRISocket)
	if !p.isNew() && p.kubelet.sets("containerRuntimeEndpoint", "container-runtime-endpoint") {
		running, _ := p.kubelet.value("containerRuntimeEndpoint", "container-runtime-endpoint")
		return cmp.Or(running, socket)
	}
	return socket
}
