package consistency

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/util/config/joinconfiguration.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/componentconfigs/configset.go

var scopeTopic = rule.Topic{
	Title: "Where a setting applies",
	Rules: []*rule.Rule{ignoredDocument, sharedNodeValue, sharedResolvConf},
	Check: checkScopes,
}

var ignoredDocument = &rule.Rule{
	ID:       "ignored-document",
	Severity: finding.Warning,
	Summary:  "The command that the file is for passes over a document.",
	Detail: "Only `kubeadm init` reads the cluster, kubelet and kube-proxy documents. Join, upgrade and reset take them from the cluster. One node's kubelet is changed by a patch. " +
		"Where the file cannot serve `kubeadm init` too, a kubelet or kube-proxy document is lost, which is an error.",
	Bad:  rule.Join + "---\n" + rule.Cluster + "---\n" + rule.Kubelet + "maxPods: 200\n",
	Good: rule.Join + "patches:\n  directory: /etc/kubernetes/patches\n",
}

var sharedNodeValue = &rule.Rule{
	ID:       "shared-node-value",
	Severity: finding.Warning,
	Summary:  "One node's address or name is in settings that every node gets.",
	Detail:   "kubeadm stores the cluster, kubelet and kube-proxy documents in the cluster. The first node works, and those that join take its value for their own.",
	Bad:      rule.Cluster + "apiServer:\n  extraArgs:\n    - name: advertise-address\n      value: 192.0.2.10\n",
	Good:     rule.Init + "localAPIEndpoint:\n  advertiseAddress: 192.0.2.10\n",
}

var sharedResolvConf = &rule.Rule{
	ID:       "shared-resolv-conf",
	Severity: finding.Warning,
	Summary:  "The kubelet document of all nodes names systemd-resolved's file.",
	Detail:   "A node without systemd-resolved inherits a path that it lacks, and cannot start pods. Left out, the field gets the right value on each node.",
	Bad:      rule.Cluster + "---\n" + rule.Kubelet + "resolvConf: /run/systemd/resolve/resolv.conf\n",
	Good:     rule.Cluster + "---\n" + rule.Kubelet,
}

func checkScopes(p *rule.Pass) {
	if !p.ByKubeadm {
		return
	}
	checkIgnoredDocuments(p)
	if p.Cluster == nil {
		return
	}
	for _, shared := range []struct {
		component string
		flags     []string
	}{
		{"apiServer", []string{"advertise-address", "bind-address"}},
		{"controllerManager", []string{"bind-address"}},
		{"scheduler", []string{"bind-address"}},
		{"etcd.local", []string{"advertise-client-urls", "initial-advertise-peer-urls", "listen-client-urls", "listen-peer-urls", "listen-metrics-urls"}},
	} {
		args := model.ArgsOf(p.Cluster.Get(shared.component + ".extraArgs"))
		if isOneMember(args) {
			continue
		}
		for _, flag := range shared.flags {
			if arg, ok := args.Last(flag); ok {
				checkSharedAddress(p, arg.ValueNode, "control-plane node", "remove "+flag+", as kubeadm follows each node's localAPIEndpoint, or set it in a patch")
			}
		}
	}
	for _, n := range []*yamldoc.Node{
		p.Kubelet.Get("address"), p.Kubelet.Get("healthzBindAddress"),
		p.Proxy.Get("bindAddress"), p.Proxy.Get("healthzBindAddress"), p.Proxy.Get("metricsBindAddress"),
	} {
		checkSharedAddress(p, n, "node", "use 0.0.0.0 or 127.0.0.1, or set it for each node apart")
	}
	etcd := model.ArgsOf(p.Cluster.Get("etcd.local.extraArgs"))
	if arg, ok := etcd.Last("name"); ok && !isOneMember(etcd) {
		p.Report(sharedNodeValue, arg.ValueNode, "every etcd member will be called %s", words.Show(arg.ValueNode)).Remedy("remove it: kubeadm uses each node's name")
	}
	if n := p.Kubelet.Get("providerID"); n.Str() != "" {
		p.Report(sharedNodeValue, n, "every node will get this provider ID").Remedy("pass provider-id in each node's kubeletExtraArgs")
	}
	if n := p.Kubelet.Get("resolvConf"); n.Str() == model.ResolvedResolvConf {
		p.Report(sharedResolvConf, n, "every node will read %s, which exists only with systemd-resolved", words.Show(n)).
			Remedy("leave resolvConf out: kubeadm sets it on the nodes that need it")
	}
}

func checkSharedAddress(p *rule.Pass, n *yamldoc.Node, nodes, remedy string) {
	if own := ownAddresses(n.Str()); len(own) > 0 {
		p.Report(sharedNodeValue, n, "%s is one node's address, and every %s will get it", own[0], nodes).Remedy("%s", remedy)
	}
}

func checkIgnoredDocuments(p *rule.Pass) {
	report := func(d *model.Document, format string, args ...any) *rule.Report {
		return p.Report(ignoredDocument, d.Get("kind"), format, args...)
	}
	if p.Init != nil && (!p.Init.Implied || p.Join == nil && p.Upgrade == nil && p.Reset == nil) {
		if p.Proxy != nil && p.LeavesOut("proxy", "kube-proxy") {
			report(p.Proxy, "kubeadm installs no kube-proxy, so this KubeProxyConfiguration is not used").Remedy("remove the document")
		}
		return
	}
	command, remedy := "", "change the ConfigMap in the cluster"
	switch {
	case p.Join != nil:
		command, remedy = "join", "the node takes it from the cluster: change it there or, for this node alone, in a patch"
	case p.Upgrade != nil:
		command = "upgrade"
	case p.Reset != nil:
		command, remedy = "reset", "remove the document"
	}
	for _, d := range []*model.Document{p.Cluster, p.Kubelet, p.Proxy} {
		switch {
		case d == nil:
		case command != "":
			// With a ClusterConfiguration, the same file may serve `kubeadm init` too.
			report(d, "'kubeadm %s' ignores this %s", command, d.Kind).Remedy("%s", remedy).Fail().WarnIf(p.Cluster != nil)
		case len(p.OfKind(input.KubeletKind))+len(p.OfKind(input.ProxyKind)) == len(p.Documents):
			report(d, "no kubeadm command reads this %s without an InitConfiguration or ClusterConfiguration beside it", d.Kind).Remedy("add one of them")
		}
	}
}
