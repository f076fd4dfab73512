package kubeadm

import (
	"net/url"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/checkname"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/apis/kubeadm/validation/validation.go

var etcdTopic = rule.Topic{Title: "External etcd", Rules: []*rule.Rule{externalEtcd}, Check: checkEtcd}

var externalEtcd = &rule.Rule{
	ID:       "external-etcd",
	Severity: finding.Error,
	Summary:  "The settings of an external etcd are incomplete or contradict each other.",
	Detail: "It excludes etcd.local and needs endpoints with a scheme, which is https once any certificate file is given. " +
		"certFile and keyFile come together, and need caFile.",
	Bad:  rule.Cluster + "etcd:\n  external:\n    endpoints: [192.0.2.5:2379]\n",
	Good: rule.Cluster + "etcd:\n  external:\n    endpoints: [http://192.0.2.5:2379]\n",
}

func checkEtcd(p *rule.Pass) {
	external := p.Cluster.Get("etcd.external")
	if !external.IsSet() {
		return
	}
	if p.Cluster.Get("etcd.local").IsSet() {
		p.Report(externalEtcd, external, "etcd is both local and external").Remedy("keep one of the two")
		return
	}
	ca, cert, key := external.Get("caFile"), external.Get("certFile"), external.Get("keyFile")
	for _, need := range [][2]*yamldoc.Node{{cert, key}, {key, cert}, {cert, ca}} {
		if need[0].Str() != "" && need[1].IsZero() {
			p.Report(externalEtcd, need[1], "%s is set without %s", need[0].Name, need[1].Name).Remedy("set caFile, certFile and keyFile together")
		}
	}
	// Before 1.35 kubeadm lets this through, and the API server exits.
	endpoints := external.Get("endpoints")
	if endpoints.IsZero() {
		p.Report(externalEtcd, endpoints, "external etcd has no endpoints").Remedy("list the client URLs of its members")
	}
	for _, endpoint := range endpoints.Items() {
		checkEtcdURL(p, endpoint, ca.Str()+cert.Str()+key.Str() != "")
	}
	for _, endpoint := range external.Get("httpEndpoints").Items() {
		checkEtcdURL(p, endpoint, false)
	}
}

func checkEtcdURL(p *rule.Pass, n *yamldoc.Node, needsTLS bool) {
	switch parsed, err := url.Parse(n.Str()); {
	case err != nil || parsed.Scheme == "":
		p.Report(externalEtcd, n, "%s is not a URL", words.Show(n)).Remedy("write it as https://192.0.2.5:2379, with an IPv6 address in brackets")
	case needsTLS && parsed.Scheme != "https":
		p.Report(externalEtcd, n, "%s is not an https URL, though certificates are given", words.Show(n)).Remedy("begin it with https://")
	case parsed.Opaque != "":
		// kubeadm takes the host for a scheme. etcd's client can dial it, and kubeadm's preflight cannot.
		p.Report(externalEtcd, n, "%s has no scheme, so kubeadm's preflight cannot reach it", words.Show(n)).
			Remedy("begin it with http:// or https://").WarnIf(skipsEtcdCheck(p))
	case !slices.Contains([]string{"http", "https", "unix", "unixs"}, parsed.Scheme):
		p.Report(externalEtcd, n, "etcd's client does not know the scheme %s", words.Quote(parsed.Scheme)).Remedy("begin it with http:// or https://")
	case parsed.Scheme == "https" && (parsed.Hostname() == "" || parsed.Hostname() == "None"):
		p.Report(externalEtcd, n, "%s has no host", words.Show(n)).Remedy("write its address or name")
	case parsed.Port() == "2380":
		p.Report(externalEtcd, n, "2380 is the port on which etcd's members talk to each other").Remedy("use the client port, usually 2379").Warn()
	}
}

// skipsEtcdCheck reports whether the file gets `kubeadm init` past a failed request for etcd's version.
func skipsEtcdCheck(p *rule.Pass) bool {
	return p.Init.Skips("preflight") || slices.ContainsFunc(p.Init.Get("nodeRegistration.ignorePreflightErrors").Strings(), func(name string) bool {
		return strings.EqualFold(name, checkname.All) || strings.EqualFold(name, "ExternalEtcdVersion")
	})
}
