package controlplane

import (
	"cmp"
	"net"
	"net/url"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

const namedNode = rule.Init + "nodeRegistration:\n  name: node1\n---\n"

var etcdMember = &rule.Rule{
	ID:       "etcd-member",
	Severity: finding.Error,
	Summary:  "The local etcd does not find itself in its initial cluster.",
	Detail: "kubeadm builds initial-cluster from the node's name and address. " +
		"An argument that changes the member's name or peer URL does not change that list, and etcd exits.",
	Bad:  namedNode + etcdArgs + "    - name: name\n      value: etcd1\n",
	Good: namedNode + rule.Cluster,
}

func (c command) etcdURLs() {
	for _, flag := range []string{"listen-client-urls", "listen-client-http-urls", "listen-peer-urls", "listen-metrics-urls"} {
		for _, m := range c.etcdMembers(flag) {
			if u, ok := model.ParseEtcdURL(m.text); ok && strings.HasPrefix(u.Scheme, "http") && u.Hostname() != "localhost" && net.ParseIP(u.Hostname()) == nil {
				c.Report(flagValue, m.in, "etcd cannot listen on %s, which has no IP address", words.Quote(m.text)).Remedy("write an address, such as 0.0.0.0")
			}
		}
	}
	for _, flag := range []string{"advertise-client-urls", "initial-advertise-peer-urls"} {
		for _, m := range c.etcdMembers(flag) {
			if u, ok := model.ParseEtcdURL(m.text); ok && strings.HasPrefix(u.Scheme, "http") && u.Hostname() == "" {
				c.Report(flagValue, m.in, "%s has no host to advertise", words.Quote(m.text)).Remedy("write https://host:port, or remove the argument").Break()
			}
		}
	}
	// A single member needs no peers, and the API server may be told to dial without TLS.
	redirected := c.GivenArguments(catalog.APIServer).Has("etcd-servers")
	for _, flag := range []string{"listen-client-urls", "listen-peer-urls", "advertise-client-urls"} {
		if n := c.Given(flag); n != nil && n.IsZero() {
			c.Report(flagValue, n, "an empty '%s' leaves etcd on localhost without TLS", flag).Remedy("remove the argument to use kubeadm's").
				Unless(c.Patched()).WarnIf(flag == "listen-peer-urls" || redirected)
		}
	}
	if n := c.Given("initial-advertise-peer-urls"); n != nil && n.IsZero() {
		c.Report(etcdMember, n, "'initial-advertise-peer-urls' is empty, so the etcd member has no peer URL to advertise").Remedy("remove the argument to use kubeadm's").Break()
	}
	if separate := c.etcdMembers("listen-client-http-urls"); len(separate) > 0 {
		taken := map[string]bool{}
		for text := range strings.SplitSeq(c.text("listen-client-urls"), ",") {
			taken[hostOf(text)] = true
		}
		for _, m := range separate {
			if host := hostOf(m.text); host != "" && taken[host] {
				c.Report(conflictingFlags, m.in, "%s is in 'listen-client-urls' too", words.Quote(host)).Remedy("give the HTTP listener a port of its own")
			}
		}
	}
}

func hostOf(text string) string {
	if u, ok := model.ParseEtcdURL(text); ok {
		return u.Host
	}
	return ""
}

func (c command) etcdMembership() {
	const clusterFlag, peersFlag = "initial-cluster", "initial-advertise-peer-urls"
	c.together("discovery-token", "discovery-endpoints")
	for _, flag := range []string{"discovery-cert", "discovery-key", "discovery-cacert", "discovery-user", "discovery-password", "discovery-token"} {
		if c.filled("discovery-proxy") != nil && c.filled(flag) != nil {
			c.conflict("discovery-proxy", flag)
		}
	}
	for _, flag := range []string{"discovery", "discovery-srv", "discovery-endpoints"} {
		// etcd reads an empty list of endpoints as one that is empty.
		if c.filled(flag) != nil || flag == "discovery-endpoints" && c.Given(flag) != nil {
			if !c.Value(clusterFlag).IsZero() {
				c.conflict(flag, clusterFlag).Remedy(`remove '%s', or set '%s' to ""`, flag, clusterFlag)
			}
			return
		}
	}
	if state := c.Given("initial-cluster-state"); state != nil && state.Str() == "existing" && c.Given(clusterFlag) == nil && c.makesEtcdAnew() {
		c.Report(etcdMember, state, "the first member has no cluster to join, so etcd exits").Remedy("remove the argument: kubeadm sets it on the nodes that join")
	}
	at := c.firstGiven(clusterFlag, "name", peersFlag)
	if at == nil {
		return
	}
	cluster, name := c.Value(clusterFlag), c.Value("name")
	if c.Given(clusterFlag) == nil && c.filled("name") != nil {
		if node := c.NodeName(); !node.Broken && !strings.EqualFold(node.Str(), name.Str()) {
			c.Report(etcdMember, name, "kubeadm lists the member under the node's name, not as %s", words.Show(name)).
				Remedy("remove the argument, or set '%s' too", clusterFlag).Unless(rule.Node.If(node.IsZero()))
			return
		}
	}
	// etcd rewrites its own default to fit the member.
	if flag, _ := c.Component.Flag(clusterFlag, c.Release); cluster.Broken || cluster.Str() == flag.Default {
		return
	}
	var own []*url.URL
	seen := map[string]bool{}
	for entry := range strings.SplitSeq(cluster.Str(), ",") {
		member, address, _ := strings.Cut(entry, "=")
		peer, ok := model.ParseEtcdURL(address)
		switch {
		case entry == "":
			continue
		case !ok || seen[peer.String()]:
			c.Report(flagValue, cluster, "%s is not of the form name=URL, or repeats another member's URL", words.Quote(entry)).Remedy("write name=https://host:2380 for each member")
			return
		case member == name.Str():
			own = append(own, peer)
		}
		seen[peer.String()] = true
	}
	switch peers := c.Value(peersFlag); {
	case name.Broken:
	case len(own) == 0:
		c.Report(etcdMember, at, "'%s' has no member %s", clusterFlag, words.Show(name)).Remedy("list this member there under its name")
	case !peers.Broken && c.text("initial-cluster-state") != "existing" && !mayBeSame(own, peers.Str()):
		c.Report(etcdMember, cmp.Or(c.Given(peersFlag), at), "'%s' and '%s' give this member different URLs", peersFlag, clusterFlag).
			Remedy("set both, to the same URLs")
	}
}

// makesEtcdAnew is false where that is not known. A member that has its data ignores the initial flags.
func (c command) makesEtcdAnew() bool {
	return c.Context != nil && c.Context.IsInit && c.Context.Has != nil && !c.Context.Has(c.EtcdDataDir().Str()+"/member")
}

// mayBeSame compares two lists of URLs as far as that takes no name server.
func mayBeSame(listed []*url.URL, advertised string) bool {
	texts := strings.Split(advertised, ",")
	// Each URL is compared with all others, so longer lists than any member has are taken on trust.
	const longest = 64
	if len(texts) != len(listed) || len(texts) > longest {
		return len(texts) == len(listed)
	}
	return !slices.ContainsFunc(texts, func(text string) bool {
		a, ok := model.ParseEtcdURL(text)
		return ok && !slices.ContainsFunc(listed, func(b *url.URL) bool {
			ipA, ipB := net.ParseIP(a.Hostname()), net.ParseIP(b.Hostname())
			return a.Scheme == b.Scheme && a.Port() == b.Port() && (ipA == nil || ipB == nil || ipA.Equal(ipB))
		})
	})
}
