package consistency

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/componentconfigs/kubelet.go

var dnsTopic = rule.Topic{Title: "Cluster DNS", Rules: []*rule.Rule{clusterDNS, clusterDomain}, Check: checkDNS}

var clusterDNS = &rule.Rule{
	ID:       "cluster-dns",
	Severity: finding.Warning,
	Summary:  "The kubelet sends pods to a DNS address that is not the cluster's.",
	Detail: "kubeadm gives CoreDNS the tenth address of the service range. A link-local address passes, as node-local DNS uses one. " +
		"Where kubeadm installs no CoreDNS, so does any address of the service range.",
	Bad:  rule.Cluster + "networking:\n  serviceSubnet: 10.233.0.0/18\n---\n" + rule.Kubelet + "clusterDNS: [10.96.0.10]\n",
	Good: rule.Cluster + "networking:\n  serviceSubnet: 10.233.0.0/18\n---\n" + rule.Kubelet + "clusterDNS: [10.233.0.10]\n",
}

var clusterDomain = &rule.Rule{
	ID:       "cluster-domain",
	Severity: finding.Warning,
	Summary:  "The kubelet's clusterDomain differs from networking.dnsDomain.",
	Detail:   "Pods then search one domain while CoreDNS serves another, and short service names do not resolve.",
	Bad:      rule.Cluster + "networking:\n  dnsDomain: k8s.example\n---\n" + rule.Kubelet + "clusterDomain: cluster.local\n",
	Good:     rule.Cluster + "networking:\n  dnsDomain: k8s.example\n---\n" + rule.Kubelet + "clusterDomain: k8s.example\n",
}

func checkDNS(p *rule.Pass) {
	if p.Cluster == nil {
		return
	}
	kubelet := p.KubeletOf(p.Init)
	given, domain := kubelet.Value("clusterDomain"), p.Cluster.Value("networking.dnsDomain").Str()
	if domain != "" && given.Str() != "" && !strings.EqualFold(strings.TrimSuffix(given.Str(), "."), domain) {
		p.Report(clusterDomain, given, "pods search %s, but the cluster's domain is %s", words.Show(given), words.Quote(domain)).
			Remedy("set networking.dnsDomain alone: kubeadm passes it on")
	}

	service, known := p.DNSAddress()
	servers := kubelet.Value("clusterDNS")
	if !known || len(servers.Items()) == 0 {
		return
	}
	ownDNS := p.LeavesOut("dns", "coredns")
	reachesDNS := func(server string) bool {
		address, ok := model.ParseIP(server)
		inRange := false
		for _, r := range p.ServiceRanges() {
			inRange = inRange || r.Contains(address)
		}
		return !ok || address == service || address.IsLinkLocalUnicast() || ownDNS && inRange
	}
	if slices.ContainsFunc(servers.Strings(), reachesDNS) {
		return
	}
	first := servers.Items()[0]
	if ownDNS {
		p.Report(clusterDNS, first, "%s lies outside the service range", words.Show(first)).Remedy("use the address of the cluster's DNS service")
	} else {
		p.Report(clusterDNS, first, "pods ask %s, but kubeadm puts CoreDNS at %s", words.Show(first), service).
			Remedy("leave clusterDNS out or, if you install DNS yourself, set dns.disabled")
	}
}
