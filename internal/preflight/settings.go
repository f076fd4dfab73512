package preflight

import (
	"cmp"
	"net"
	"net/netip"
	"path"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

// setting returns a field of a document or, where there is no such document, what the inventory says.
func setting(document *model.Document, path, assumed string) string {
	if document == nil {
		return assumed
	}
	return document.Value(path).Str()
}

// NodeName returns the name that the host registers under, and whether that is merely its hostname.
func (p *Plan) NodeName() (name string, fromHost bool) {
	name = cmp.Or(p.Kubelet.Flag("hostname-override").Str(), setting(p.Node, "nodeRegistration.name", p.Assumed.NodeName))
	if !p.IsNew() {
		name = cmp.Or(p.Membership.Name, name)
	}
	return strings.ToLower(strings.TrimSpace(cmp.Or(name, p.Hostname))), name == ""
}

// BindPort returns the API server's port on this host.
func (p *Plan) BindPort() int {
	if p.Node == nil {
		return cmp.Or(p.Assumed.BindPort, model.DefaultBindPort)
	}
	return int(p.Node.BindPort())
}

// Advertised returns the advertise address, unless kubeadm is left to choose it.
func (p *Plan) Advertised() (netip.Addr, bool) {
	text := p.Assumed.AdvertiseAddress
	if p.Node != nil {
		text = p.Node.LocalEndpoint().Get("advertiseAddress").Str()
	}
	address, ok := model.ParseIP(text)
	return address, ok && !address.IsUnspecified()
}

// PodRanges returns the pods' ranges, if they are known.
func (p *Plan) PodRanges() []netip.Prefix {
	return model.ParseCIDRs(setting(p.View.Cluster, "networking.podSubnet", p.Assumed.PodSubnet))
}

// ServiceRanges returns the services' ranges, if they are known.
func (p *Plan) ServiceRanges() []netip.Prefix {
	assumed := p.Assumed.ServiceSubnet
	if p.Step == Init {
		assumed = cmp.Or(assumed, "10.96.0.0/12")
	}
	return model.ParseCIDRs(setting(p.View.Cluster, "networking.serviceSubnet", assumed))
}

// Ranges returns the ranges of the services and of the pods.
func (p *Plan) Ranges() []netip.Prefix { return append(p.ServiceRanges(), p.PodRanges()...) }

// Args returns the extraArgs of a section of the ClusterConfiguration.
func (p *Plan) Args(section string) model.Args {
	return model.ArgsOf(p.View.Cluster.Get(section + ".extraArgs"))
}

// HasLocalEtcd reports whether kubeadm runs etcd on this host, which is its default.
func (p *Plan) HasLocalEtcd() bool {
	if p.View.Cluster == nil {
		return p.ControlPlane && p.Assumed.Etcd != ExternalEtcd
	}
	return p.ControlPlane && !p.View.Cluster.Get("etcd.external").IsSet()
}

// LocalEtcdIsAGuess reports whether a local etcd is only a guess: a join file does not describe the cluster.
func (p *Plan) LocalEtcdIsAGuess() bool {
	return p.Is(Join) && p.View.Cluster == nil && p.Assumed.Etcd == ""
}

// EtcdDataDir returns where an etcd on this host keeps its data.
func (p *Plan) EtcdDataDir() string {
	return cmp.Or(p.View.Cluster.Get("etcd.local.dataDir").Str(), p.Assumed.EtcdDataDir, "/var/lib/etcd")
}

// RunsEtcd also counts an etcd that the installer runs on the host, for which the inventory names a directory.
func (p *Plan) RunsEtcd() bool {
	return p.HasLocalEtcd() || p.Is(EtcdOnly) || p.Assumed.Etcd == ExternalEtcd && p.Assumed.EtcdDataDir != ""
}

// CACertPath returns where the host has the cluster's CA certificate, or will.
func (p *Plan) CACertPath() string {
	if p.Step == Join && p.File.Join != nil {
		return p.File.Join.Value("caCertPath").Str()
	}
	return cmp.Or(p.View.Cluster.Get("certificatesDir").Str(), "/etc/kubernetes/pki") + "/ca.crt"
}

// CertificatesDir returns the directory of the control plane's certificates.
func (p *Plan) CertificatesDir() string {
	return path.Clean(cmp.Or(p.View.Cluster.Get("certificatesDir").Str(), path.Dir(p.CACertPath())))
}

// DownloadsCertificates reports whether a join has a certificate key, or may yet be given one.
func (p *Plan) DownloadsCertificates() bool {
	return p.Is(Join) && (p.File.Join == nil || !p.File.Join.Get("controlPlane.certificateKey").IsZero())
}

// Socket returns the runtime's socket, or "" where kubeadm would look for one.
func (p *Plan) Socket() string {
	socket := setting(p.Node, "nodeRegistration.criSocket", p.Assumed.CRISocket)
	if !p.IsNew() {
		return cmp.Or(p.Kubelet.Written("containerRuntimeEndpoint").Str(), socket)
	}
	return socket
}

// ControlPlaneEndpoint returns the cluster's shared endpoint, or "".
func (p *Plan) ControlPlaneEndpoint() string {
	return setting(p.View.Cluster, "controlPlaneEndpoint", p.Assumed.ControlPlaneEndpoint)
}

// DiscoveryHost returns the host that a join by token contacts, or "".
func (p *Plan) DiscoveryHost() string {
	if p.Step != Join {
		return ""
	}
	return HostOf(p.File.Join.Get("discovery.bootstrapToken.apiServerEndpoint").Str())
}

// HostOf returns an endpoint without its port.
func HostOf(endpoint string) string {
	if host, _, err := net.SplitHostPort(endpoint); err == nil {
		return host
	}
	return endpoint
}
