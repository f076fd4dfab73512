package consistency

import (
	"cmp"
	"strconv"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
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

func checkPorts(p *rule.Pass) {
	for _, d := range p.Nodes() {
		listeners := p.KubeletOf(d).Listeners()
		if d.IsControlPlane() {
			listeners = append(listeners, controlPlaneListeners(p, d)...)
		}
		if d.Kind == input.InitKind && !p.LeavesOut("proxy", "kube-proxy") {
			listeners = append(listeners, p.ProxyListeners()...)
		}
		reportClashes(p, listeners)
	}
	if p.Init != nil {
		checkSecurePort(p)
		checkEndpointPort(p)
	}
}

func reportClashes(p *rule.Pass, listeners []model.Listener) {
	for i, a := range listeners {
		for _, b := range listeners[:i] {
			// What the kubelet's ports do to each other is the kubelet's own rule.
			if !a.Overlaps(b) || a.Owner() == b.Owner() {
				continue
			}
			given, other := a, b
			if a.Given == nil || b.Given != nil && b.Given.Pos.Line > a.Given.Pos.Line {
				given, other = b, a
			}
			if given.Given != nil {
				p.Report(portClash, given.Given, "%s and %s both listen on port %d", given.Owner(), other.Owner(), a.Port).
					Remedy("give one of them another port").Unless(p.Patched()).WarnIf(a.Optional || b.Optional).Break()
			}
		}
	}
}

func controlPlaneListeners(p *rule.Pass, d *model.Document) []model.Listener {
	view, components := p.View, model.StaticPods
	if d.Kind == input.JoinKind {
		view, components = new(model.View), []catalog.Component{catalog.APIServer} // a join takes the rest from the cluster
	}
	external := p.Cluster.Get("etcd.external")
	own, _ := model.ParseIP(d.LocalEndpoint().Get("advertiseAddress").Str())
	var all []model.Listener
	for _, component := range components {
		if component != catalog.Etcd || !external.IsSet() && !external.Broken {
			all = append(all, view.PodListeners(component, own, int(d.BindPort()))...)
		}
	}
	if n := d.LocalEndpoint().Get("bindPort"); n.IsSet() && len(all) > 0 && all[0].Component == catalog.APIServer {
		all[0].Given = cmp.Or(all[0].Given, n)
	}
	return all
}

func checkSecurePort(p *rule.Pass) {
	arg, _ := p.ExtraArgs(catalog.APIServer).Last("secure-port")
	port, err := strconv.ParseInt(arg.Value, 0, 32)
	if err == nil && port != p.Init.BindPort() && !p.Init.LocalEndpoint().Get("bindPort").Broken {
		p.Report(apiPortMismatch, arg.ValueNode, "the API server listens on %d, but kubeadm probes and dials %d", port, p.Init.BindPort()).
			Remedy("remove the flag and set localAPIEndpoint.bindPort").Unless(rule.Flags.If(p.Init.Implied) | p.Patched())
	}
}

func checkEndpointPort(p *rule.Pass) {
	n, local := p.Cluster.Get("controlPlaneEndpoint"), p.Init.LocalEndpoint()
	address, port := model.SplitAddress(n.Str())
	own, known := model.ParseIP(local.Get("advertiseAddress").Str())
	if known && address == own && port > 0 && int64(port) != p.Init.BindPort() && !local.Get("bindPort").Broken {
		p.Report(apiPortMismatch, n, "the endpoint is port %d of this node, whose API server listens on %d", port, p.Init.BindPort()).
			Remedy("make it agree with localAPIEndpoint.bindPort, unless a proxy listens there").Warn()
	}
}
