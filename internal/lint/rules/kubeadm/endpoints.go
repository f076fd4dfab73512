package kubeadm

import (
	"net"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/apis/kubeadm/validation/validation.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/util/endpoint.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/util/config/common.go

var endpointTopic = rule.Topic{
	Title: "Addresses and names",
	Rules: []*rule.Rule{localEndpoint, apiEndpoint, certSAN, dnsDomain},
	Check: checkEndpoints,
}

var localEndpoint = &rule.Rule{
	ID:       "local-endpoint",
	Severity: finding.Error,
	Summary:  "localAPIEndpoint is not an address and port that other nodes can reach.",
	Detail: "advertiseAddress is an IP address, never a name. kubeadm takes a loopback address to mean a routable address on the interface lo, " +
		"and stops where there is none; switch the rule off on nodes that have one. A local etcd cannot listen on 1.2.3.4, the placeholder of `kubeadm config print`.",
	Bad:  rule.Init + "localAPIEndpoint:\n  advertiseAddress: node1.example.com\n",
	Good: rule.Init + "localAPIEndpoint:\n  advertiseAddress: 192.0.2.10\n",
}

var apiEndpoint = &rule.Rule{
	ID:       "api-endpoint",
	Severity: finding.Error,
	Summary:  "controlPlaneEndpoint or apiServerEndpoint is not a host and port.",
	Detail:   "Neither takes a scheme or a path. An IPv6 address with a port needs brackets. Only controlPlaneEndpoint may leave the port out.",
	Bad:      rule.Cluster + "controlPlaneEndpoint: https://api.example.com:6443\n",
	Good:     rule.Cluster + "controlPlaneEndpoint: api.example.com:6443\n",
}

var certSAN = &rule.Rule{
	ID:       "cert-san",
	Severity: finding.Error,
	Summary:  "A certificate's alternative name is neither a domain name nor an IP address.",
	Detail:   "A name may begin with `*.`. It has no port, and is not empty. kubeadm lower-cases the API server's names, but not etcd's.",
	Bad:      rule.Cluster + "apiServer:\n  certSANs:\n    - api.example.com:6443\n",
	Good:     rule.Cluster + "apiServer:\n  certSANs:\n    - api.example.com\n",
}

var dnsDomain = &rule.Rule{
	ID:       "dns-domain",
	Severity: finding.Error,
	Summary:  "networking.dnsDomain is not a domain name.",
	Detail:   "It is in lower case, with no dot at either end.",
	Bad:      rule.Cluster + "networking:\n  dnsDomain: cluster.local.\n",
	Good:     rule.Cluster + "networking:\n  dnsDomain: cluster.local\n",
}

func checkEndpoints(p *rule.Pass) {
	for _, d := range p.Nodes() {
		endpoint := d.LocalEndpoint()
		checkAdvertiseAddress(p, endpoint.Get("advertiseAddress"))
		if port := endpoint.Get("bindPort"); !port.IsZero() {
			expect.Between(p, localEndpoint, port, 1, 65535)
		}
	}
	checkControlPlaneEndpoint(p, p.Cluster.Get("controlPlaneEndpoint"))
	for _, san := range p.Cluster.Get("apiServer.certSANs").Items() {
		checkSAN(p, san, strings.ToLower(san.Str()))
	}
	for _, list := range []string{"etcd.local.serverCertSANs", "etcd.local.peerCertSANs"} {
		for _, san := range p.Cluster.Get(list).Items() {
			checkSAN(p, san, san.Str())
		}
	}
	if domain := p.Cluster.Get("networking.dnsDomain"); domain.Str() != "" && !expect.IsSubdomain(domain.Str()) {
		p.Report(dnsDomain, domain, "%s is not a domain name", words.Show(domain)).Remedy(domainRemedy).Break()
	}
}

func checkAdvertiseAddress(p *rule.Pass, n *yamldoc.Node) {
	const remedy = "use an address that other nodes reach this one at, or leave it out for that of the default route"
	switch address, ok := model.ParseIP(n.Str()); {
	case n.Str() == "" || address.IsUnspecified():
	case !ok:
		p.Report(localEndpoint, n, "%s is not an IP address", words.Show(n)).
			Remedy("use the node's bare address, without port, mask or brackets; a name goes into controlPlaneEndpoint").Break()
	case address.IsLoopback():
		// kubeadm takes it for the global address of the loopback interface, which few hosts have.
		p.Report(localEndpoint, n, "the API server cannot advertise %s", words.Show(n)).About("loopback").Remedy(remedy).Break()
	case !address.IsGlobalUnicast():
		p.Report(localEndpoint, n, "the API server cannot advertise %s", words.Show(n)).Remedy(remedy).Break()
	case n.Str() == "1.2.3.4":
		p.Report(localEndpoint, n, "this is the placeholder that 'kubeadm config print' writes, and not this node's address").Remedy(remedy).
			Unless(p.Patched()).WarnIf(!etcdListensOnAdvertised(p))
	}
}

// etcdListensOnAdvertised reports whether the node must have the address. Otherwise a router may translate it.
func etcdListensOnAdvertised(p *rule.Pass) bool {
	args := p.ExtraArgs(catalog.Etcd)
	return !p.Cluster.Get("etcd.external").IsSet() && (args.Value("listen-client-urls") == "" || args.Value("listen-peer-urls") == "")
}

func isPort(text string) bool {
	port, err := strconv.ParseUint(text, 10, 16)
	return err == nil && port > 0
}

func checkControlPlaneEndpoint(p *rule.Pass, n *yamldoc.Node) {
	host, port, err := net.SplitHostPort(n.Str())
	if err != nil {
		host, port = n.Str(), ""
	}
	switch address, isIP := model.ParseIP(host); {
	case n.Str() == "":
	case port != "" && !isPort(port) || !isIP && !expect.IsSubdomain(host) || isMistypedIP(host):
		reportEndpoint(p, n)
	case address.IsUnspecified():
		p.Report(apiEndpoint, n, "no other node can reach the cluster at %s", address).Remedy("use the name or address of the load balancer or of this node").Warn()
	case address.Is6() && port == "" && strings.HasSuffix(host, "443"):
		p.Report(apiEndpoint, n, "kubeadm reads the last group of %s as part of the address, not as a port", words.Show(n)).Remedy(bracketRemedy).Warn()
	}
}

// isMistypedIP reports whether a host passes for a domain name, but is only numbers with dots, which no resolver looks up.
func isMistypedIP(host string) bool {
	_, isIP := model.ParseIP(host)
	return !isIP && strings.Contains(host, ".") && strings.Trim(host, "0123456789.") == ""
}

const bracketRemedy = "write an IPv6 endpoint as [2001:db8::1]:6443"

func checkJoinEndpoint(p *rule.Pass, n *yamldoc.Node) {
	// kubeadm validates only that it splits in two. What would fail when it dials is refused here as well.
	switch host, port, err := net.SplitHostPort(n.Str()); {
	case n.Str() == "":
		p.Report(apiEndpoint, n, "the endpoint is missing").Remedy("set it to the host and port of the API server")
	case err != nil || host == "" || port != "" && !isPort(port) || strings.ContainsAny(host, " \t\n/") || isMistypedIP(host):
		reportEndpoint(p, n)
	}
}

func reportEndpoint(p *rule.Pass, n *yamldoc.Node) {
	why := ""
	if _, port, _ := net.SplitHostPort(n.Str()); port != "" && !isPort(port) && strings.Trim(port, "0123456789") == "" {
		why = ", since " + words.Quote(port) + " is no port"
	}
	report := p.Report(apiEndpoint, n, "%s is not a host and port%s", words.Show(n), why)
	switch {
	case strings.Contains(n.Text, "://"):
		report.Remedy("remove the scheme, and any path")
	case strings.Count(n.Text, ":") > 1:
		report.Remedy(bracketRemedy)
	default:
		report.Remedy("write a lower-case domain name or an IP address, a colon, and a port from 1 to 65535")
	}
	report.Break()
}

func checkSAN(p *rule.Pass, n *yamldoc.Node, name string) {
	_, isIP := model.ParseIP(name)
	switch {
	case isMistypedIP(name):
		p.Report(certSAN, n, "%s is not an IP address, so the certificate gets it as a name", words.Show(n)).Remedy("write four numbers from 0 to 255").Warn()
	case isIP || len(name) <= 253 && expect.IsSubdomain(strings.TrimPrefix(name, "*.")):
	case name == "":
		p.Report(certSAN, n, "the name is empty").Remedy("remove the item, or give the template's variable a value")
	default:
		p.Report(certSAN, n, "%s is neither a domain name nor an IP address", words.Show(n)).
			Remedy("write a lower-case name or a bare address, without scheme, port, mask or '_'")
	}
}
