package consistency

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/util/config/joinconfiguration.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/componentconfigs/configset.go

var ignoredDocument = &rule.Rule{
	ID:       "ignored-document",
	Severity: finding.Warning,
	Summary:  "The command that the file is for passes over a document.",
	Detail: "Only `kubeadm init` reads the cluster, kubelet and kube-proxy documents. Join, upgrade and reset take them from the cluster. One node's kubelet is changed by a patch. " +
		"Where the file cannot serve `kubeadm init` too, a kubelet or kube-proxy document is lost, which is an error.",
	Bad:  rule.Join + "---\n" + rule.Cluster + "---\n" + rule.Kubelet + "maxPods: 200\n",
	Good: rule.Join + "patches:\n  directory: /etc/kubernetes/patches\n",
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
