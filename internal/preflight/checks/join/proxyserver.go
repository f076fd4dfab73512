package join

import (
	"cmp"
	"net/url"
	"strconv"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/reach"
)

var proxyServer = &check.Check{
	Name: "KubeProxyServer", Own: true, Severity: finding.Error,
	Summary: "If the cluster's kube-proxy looks for the API server on 127.0.0.1, as it does under kubespray, this host has a local proxy at that port, or a static pod that may be one.",
	Remedy:  "give this host the local proxy for the API server that the other nodes have, as kubespray's scale.yml does",
	When:    anyJoin,
	Needs:   []check.Need{facts.Discovery, facts.Port, facts.Files},
	Judge:   judgeProxyServer,
}

func judgeProxyServer(h *check.Host) {
	if skipsUnfound(h) || h.LeftToInstaller() {
		return
	}
	server := facts.Discovery.Value(h).ProxyServer
	address, err := url.Parse(server)
	if err != nil || !reach.IsLoopback(server) {
		h.Pass("kube-proxy needs no local proxy")
		return
	}
	switch port := cmp.Or(address.Port(), "443"); {
	case h.ControlPlane && port == strconv.Itoa(h.BindPort()):
		h.Pass("kube-proxy will find this host's own API server at %s", address.Host)
	case facts.Port.Err(h, ":"+port) != nil:
		h.Pass("kube-proxy will look for the API server at %s, where something listens", address.Host)
	case len(facts.OtherManifests(h)) > 0:
		h.Pass("kube-proxy will look for the API server at %s, which one of the host's static pods may serve", address.Host)
	default:
		h.Fail("the cluster's kube-proxy looks for the API server at %s, where nothing listens on this host, so no Service will work on it", address.Host)
	}
}
