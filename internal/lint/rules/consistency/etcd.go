package consistency

import (
	"net/url"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/phases/controlplane/manifests.go

var etcdTopic = rule.Topic{Title: "The API server and the local etcd", Rules: []*rule.Rule{etcdUnreachable}, Check: checkEtcdReach}

const withClientURLs = rule.Cluster + "etcd:\n  local:\n    extraArgs:\n      - name: listen-client-urls\n        value: "

var etcdUnreachable = &rule.Rule{
	ID:       "etcd-unreachable",
	Severity: finding.Error,
	Summary:  "The local etcd does not listen where the API server dials it.",
	Detail: "kubeadm sends the API server to port 2379 of the loopback address, or to advertise-client-urls if that is given. " +
		"It does not follow listen-client-urls. An etcd-servers of your own is checked if it names only the loopback address.",
	Bad:  withClientURLs + "https://0.0.0.0:2479\n",
	Good: withClientURLs + "https://0.0.0.0:2379\n",
}

func checkEtcdReach(p *rule.Pass) {
	args := p.ExtraArgs(catalog.Etcd)
	listen, listens := args.Last("listen-client-urls")
	advertise, advertises := args.Last("advertise-client-urls")
	redirection, redirected := p.ExtraArgs(catalog.APIServer).Last("etcd-servers")
	if !listens && !advertises && !redirected || p.Cluster.Get("etcd.external").IsSet() {
		return
	}
	merged := slices.ContainsFunc(args, func(arg model.Arg) bool { return arg.MergeMethod() != "" })
	if _, fromFile := args.Last("config-file"); merged || fromFile || redirected && redirection.MergeMethod() != "" {
		return
	}
	at, served, dialled := advertise.ValueNode, "https://0.0.0.0:2379", "https://localhost:2379"
	if advertises {
		dialled = advertise.ValueNode.Str()
	}
	if listens {
		at, served = listen.ValueNode, listen.ValueNode.Str()
	}
	if redirected {
		if !p.Init.Skips("etcd") && !p.Init.Skips("etcd/local") {
			checkRedirection(p, redirection.ValueNode, etcdURLs(served))
		}
		return
	}
	servers, targets := etcdURLs(served), etcdURLs(dialled)
	if servers == nil || targets == nil || slices.ContainsFunc(targets, func(target *url.URL) bool {
		return slices.ContainsFunc(servers, func(server *url.URL) bool { return mayServe(server, target) })
	}) {
		return
	}
	// A URL that is advertised may be a proxy's, and a member of a cluster of its own has no API server beside it.
	p.Report(etcdUnreachable, at, "the API server dials etcd at %s, where it does not listen", words.Quote(dialled)).
		Remedy("add that URL to listen-client-urls, or set advertise-client-urls to one that is there").
		Unless(p.Patched()).WarnIf(advertises || isOneMember(args))
}

// checkRedirection looks at the API server's own etcd-servers. Another host or port may have a member or a proxy, but etcd's own port has only etcd.
func checkRedirection(p *rule.Pass, n *yamldoc.Node, servers []*url.URL) {
	targets, sure := etcdURLs(n.Str()), true
	for _, target := range targets {
		address, _ := model.ParseIP(target.Hostname())
		if !address.IsLoopback() && target.Hostname() != "localhost" || slices.ContainsFunc(servers, func(server *url.URL) bool { return mayServe(server, target) }) {
			return
		}
		sure = sure && slices.ContainsFunc(servers, func(server *url.URL) bool {
			return mayServe(server, &url.URL{Scheme: server.Scheme, Host: target.Host})
		})
	}
	if servers != nil && targets != nil {
		p.Report(etcdUnreachable, n, "the local etcd does not serve %s", words.Show(n)).
			Remedy("remove the argument, or give it the scheme and the port of etcd's listen-client-urls").Unless(p.Patched()).WarnIf(!sure)
	}
}

// etcdURLs returns nil unless the whole list is well-formed.
func etcdURLs(text string) []*url.URL {
	var all []*url.URL
	for _, part := range strings.SplitN(text, ",", model.MostURLs) {
		u, ok := model.ParseEtcdURL(part)
		if !ok {
			return nil
		}
		all = append(all, u)
	}
	return all
}

// mayServe takes a name other than localhost for any address.
func mayServe(server, target *url.URL) bool {
	bound, boundIsIP := model.ParseIP(server.Hostname())
	wanted, wantedIsIP := model.ParseIP(target.Hostname())
	sameHost := bound == wanted || !wantedIsIP || wanted.IsUnspecified()
	if target.Hostname() == "localhost" {
		sameHost = bound.IsLoopback()
	}
	return server.Scheme == target.Scheme && server.Port() == target.Port() && (sameHost || !boundIsIP || bound.IsUnspecified())
}

// isOneMember reports whether etcd's arguments list the members by hand, as a file for one member of a separate cluster does.
func isOneMember(args model.Args) bool {
	_, listed := args.Last("initial-cluster")
	return listed
}
