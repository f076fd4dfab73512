package network

import (
	"context"
	"net"
	"net/url"
	"strconv"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/reach"
)

var ownProxy = &check.Check{
	Name: "APIServerProxy", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "If HTTPS_PROXY would send the static pods or the kubelet through a proxy to this host's own API server, that proxy can connect to the API server's port.",
	Remedy:  "add the advertise address, the control plane's endpoint and the pod and service subnets to NO_PROXY, in kubeadm's environment and in the kubelet's unit",
	When:    check.Init,
	Needs:   []check.Need{facts.Network, facts.Proxy, tunnel},
	Judge:   judgeOwnProxy,
}

// tunnel is why a proxy, by its host and port, does not connect to the API server's address, or "".
var tunnel = &check.Keyed[string]{
	Name: "tunnel", Needs: []check.Need{facts.Network},
	Derive: func(ctx context.Context, h *check.Host, proxy string) (string, error) {
		return probe.TryOwnPortThrough(ctx, apiServerAddress(h), proxy)
	},
}

func apiServerAddress(h *check.Host) string {
	own, _ := facts.OwnAddress(h)
	return net.JoinHostPort(own.String(), strconv.Itoa(h.BindPort()))
}

func judgeOwnProxy(h *check.Host) {
	own, _ := facts.OwnAddress(h)
	if h.LeftToInstaller() || !facts.HasAddress(h, own) {
		return
	}
	try := func(who, proxy string, sure bool) {
		if _, _, err := net.SplitHostPort(proxy); err != nil {
			return // there is none, or only its scheme tells the port
		}
		if obstacle, err := tunnel.Get(h, proxy); err != nil {
			h.Warn("%s would reach the API server through the proxy %s, which could not be tried: %v", who, proxy, err)
		} else if obstacle != "" {
			h.FailIf(sure, "%s would reach the API server at %s through the proxy %s, which %s", who, apiServerAddress(h), proxy, obstacle)
		}
	}
	// kubeadm hands its own proxy variables to the static pods.
	try("the controller manager and the scheduler", facts.Proxy.Value(h, own.String()), true)
	if service := h.KubeletSources.Service; service != nil {
		proxyTo := func(host string) *url.URL {
			return reach.Proxies(service.Environment).For(&url.URL{Scheme: "https", Host: host})
		}
		// By its release, the kubelet goes to the endpoint or to the advertise address.
		if proxy := proxyTo(apiServerAddress(h)); proxy != nil && proxy.User == nil {
			try("the kubelet", proxy.Host, h.ControlPlaneEndpoint() == "" || proxyTo(h.ControlPlaneEndpoint()) != nil)
		}
	}
	h.Pass("no proxy stands between this host and its API server, or it connects them")
}
