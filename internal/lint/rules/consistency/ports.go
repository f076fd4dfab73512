package consistency

import (
	"cmp"
	"net/netip"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var portTopic = rule.Topic{Title: "Ports", Rules: []*rule.Rule{portClash, apiPortMismatch}, Check: checkPorts}

var portClash = &rule.Rule{
	ID:       "port-clash",
	Severity: finding.Error,
	Summary:  "Two servers on one node are given the same address and port.",
	Detail:   "The control plane shares the node's network, so the later one cannot listen. A clash with one of kube-proxy's ports is a warning, because it runs on without them.",
	Bad:      rule.Init + "localAPIEndpoint:\n  bindPort: 10250\n",
	Good:     rule.Init + "localAPIEndpoint:\n  bindPort: 8443\n",
}

var apiPortMismatch = &rule.Rule{
	ID:       "api-port-mismatch",
	Severity: finding.Error,
	Summary:  "The API server's secure-port differs from localAPIEndpoint.bindPort.",
	Detail: "kubeadm writes bindPort into the pod's probes and the kubeconfigs, so nothing reaches the server and the kubelet restarts it. " +
		"A controlPlaneEndpoint with the node's own address and another port is a warning, since a proxy may listen there.",
	Bad:  rule.Init + "---\n" + rule.Cluster + "apiServer:\n  extraArgs:\n    - name: secure-port\n      value: \"8443\"\n",
	Good: rule.Init + "localAPIEndpoint:\n  bindPort: 8443\n---\n" + rule.Cluster,
}

// listener is one server's socket.
type listener struct {
	owner string
	// address is zero where it is the node's own and the file does not tell it.
	address netip.Addr
	port    int64
	// node is where the file gives the port, if it does.
	node     *yamldoc.Node
	optional bool
}

func (l listener) clashesWith(other listener) bool {
	return l.port > 0 && l.port == other.port && l.owner != other.owner &&
		(l.address == other.address || l.address.IsUnspecified() || other.address.IsUnspecified())
}

var loopback = netip.AddrFrom4([4]byte{127, 0, 0, 1})

func checkPorts(p *rule.Pass) {
	for _, d := range p.Nodes() {
		listeners := kubeletListeners(p.KubeletOf(d))
		if d.Kind == input.InitKind || d.Get("controlPlane").IsSet() {
			listeners = append(listeners, controlPlaneListeners(p, d)...)
		}
		if d.Kind == input.InitKind && !p.LeavesOut("proxy", "kube-proxy") {
			listeners = append(listeners, proxyListener(p, "metricsBindAddress", 10249), proxyListener(p, "healthzBindAddress", 10256))
		}
		reportClashes(p, listeners)
	}
	if p.Init != nil {
		checkSecurePort(p)
		checkEndpointPort(p)
	}
}

func reportClashes(p *rule.Pass, listeners []listener) {
	for i, a := range listeners {
		for _, b := range listeners[:i] {
			if !a.clashesWith(b) {
				continue
			}
			given, other := a, b
			if a.node == nil || b.node != nil && b.node.Pos.Line > a.node.Pos.Line {
				given, other = b, a
			}
			if given.node != nil {
				p.Report(portClash, given.node, "%s and %s both listen on port %d", given.owner, other.owner, a.port).
					Remedy("give one of them another port").Unless(p.Patched()).WarnIf(a.optional || b.optional).Break()
			}
		}
	}
}

func kubeletListeners(kubelet *model.KubeletSettings) []listener {
	var all []listener
	for _, server := range []struct {
		port, address string
		usual         int64
	}{{"port", "address", 10250}, {"readOnlyPort", "address", 0}, {"healthzPort", "healthzBindAddress", 10248}} {
		// What the kubelet's ports do to each other is the kubelet's own rule, so they share an owner.
		l := listener{owner: "the kubelet"}
		n := kubelet.Value(server.port)
		l.address, _ = model.ParseIP(kubelet.Value(server.address).Str())
		if l.port, _ = n.Int(); l.port != server.usual {
			l.node = n
		}
		all = append(all, l)
	}
	return all
}

func controlPlaneListeners(p *rule.Pass, d *model.Document) []listener {
	apiServer := listener{owner: "the API server", address: netip.IPv4Unspecified(), port: d.BindPort()}
	if n := d.LocalEndpoint().Get("bindPort"); n.IsSet() {
		apiServer.node = n
	}
	// A join takes the rest from the cluster.
	if d.Kind == input.JoinKind {
		return []listener{apiServer}
	}
	all := []listener{
		withFlags(p, "apiServer", apiServer),
		withFlags(p, "controllerManager", listener{owner: "the controller manager", address: loopback, port: 10257}),
		withFlags(p, "scheduler", listener{owner: "the scheduler", address: loopback, port: 10259}),
	}
	if external := p.Cluster.Get("etcd.external"); !external.IsSet() && !external.Broken {
		own, _ := model.ParseIP(d.LocalEndpoint().Get("advertiseAddress").Str())
		args := model.ArgsOf(p.Cluster.Get("etcd.local.extraArgs"))
		all = append(all, etcdListeners(args, "listen-client-urls", 2379, loopback, own)...)
		all = append(all, etcdListeners(args, "listen-peer-urls", 2380, own)...)
		all = append(all, etcdListeners(args, "listen-metrics-urls", 2381, loopback)...)
	}
	return all
}

func withFlags(p *rule.Pass, component string, l listener) listener {
	args := model.ArgsOf(p.Cluster.Get(component + ".extraArgs"))
	if arg, ok := args.Last("bind-address"); ok {
		l.address, _ = model.ParseIP(arg.Value)
	}
	if arg, ok := args.Last("secure-port"); ok {
		l.port, _ = strconv.ParseInt(arg.Value, 0, 32)
		l.node = arg.ValueNode
	}
	return l
}

// An etcd has a few URLs. The bound keeps the comparison of every pair quick whatever the file holds.
const mostURLs = 16

func etcdListeners(args model.Args, flag string, port int64, addresses ...netip.Addr) []listener {
	var all []listener
	owner := "etcd's " + flag
	if arg, ok := args.Last(flag); ok {
		for _, url := range strings.SplitN(arg.Value, ",", mostURLs) {
			address, port := splitAddress(url)
			all = append(all, listener{owner: owner, address: address, port: port, node: arg.ValueNode})
		}
		return all
	}
	for _, address := range addresses {
		all = append(all, listener{owner: owner, address: address, port: port})
	}
	return all
}

func proxyListener(p *rule.Pass, field string, usual int64) listener {
	l := listener{owner: "kube-proxy's " + field, address: loopback, port: usual, optional: !p.Proxy.Get("bindAddressHardFail").IsTrue()}
	if field == "healthzBindAddress" {
		l.address = netip.IPv4Unspecified()
	}
	if n := p.Proxy.Get(field); n.Str() != "" {
		address, port := splitAddress(n.Str())
		l.address, l.port, l.node = address, cmp.Or(port, usual), n
	}
	return l
}

func checkSecurePort(p *rule.Pass) {
	arg, _ := model.ArgsOf(p.Cluster.Get("apiServer.extraArgs")).Last("secure-port")
	port, err := strconv.ParseInt(arg.Value, 0, 32)
	if err == nil && port != p.Init.BindPort() && !p.Init.LocalEndpoint().Get("bindPort").Broken {
		p.Report(apiPortMismatch, arg.ValueNode, "the API server listens on %d, but kubeadm probes and dials %d", port, p.Init.BindPort()).
			Remedy("remove the flag and set localAPIEndpoint.bindPort").Unless(rule.Flags.If(p.Init.Implied) | p.Patched())
	}
}

func checkEndpointPort(p *rule.Pass) {
	n, local := p.Cluster.Get("controlPlaneEndpoint"), p.Init.LocalEndpoint()
	address, port := splitAddress(n.Str())
	own, known := model.ParseIP(local.Get("advertiseAddress").Str())
	if known && address == own && port > 0 && port != p.Init.BindPort() && !local.Get("bindPort").Broken {
		p.Report(apiPortMismatch, n, "the endpoint is port %d of this node, whose API server listens on %d", port, p.Init.BindPort()).
			Remedy("make it agree with localAPIEndpoint.bindPort, unless a proxy listens there").Warn()
	}
}
