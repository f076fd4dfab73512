package join

import (
	"context"
	"net/url"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/reach"
)

var kubeletProxy = &check.Check{
	Name: "KubeletProxy", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "If HTTPS_PROXY in the kubelet's systemd unit applies to the API server, the API server answers through that proxy.",
	Remedy:  "add the cluster's endpoint and the control-plane nodes' addresses to NO_PROXY in the kubelet's unit",
	When:    anyJoin,
	Needs:   []check.Need{facts.Discovery, throughProxy},
	Judge:   judgeKubeletProxy,
}

func judgeKubeletProxy(h *check.Host) {
	if skipsUnfound(h) || h.LeftToInstaller() {
		return
	}
	server := facts.Discovery.Value(h).Server
	switch proxy := proxyOfKubelet(h); {
	case proxy == nil:
		h.Pass("the kubelet will reach %s directly", server)
	case proxy.User != nil:
		h.Warn("the kubelet will reach %s through the proxy %s, which is not tried, since it takes a password", server, proxy.Host)
	case throughProxy.Value(h) != "":
		// A control plane's kubelet may ask the API server on its own host.
		h.FailIf(!h.ControlPlane, "the kubelet will use the proxy %s, through which the API server at %s %s", proxy.Host, server, throughProxy.Value(h))
	default:
		h.Pass("the API server at %s answers through the kubelet's proxy %s", server, proxy.Host)
	}
}

func proxyOfKubelet(h *check.Host) *url.URL {
	return reach.Proxies(h.KubeletSources.Service.Environment).For(&url.URL{Scheme: "https", Host: facts.Discovery.Value(h).Server})
}

// throughProxy is why the API server does not answer through the kubelet's proxy, or "".
var throughProxy = &check.Fact[string]{Name: "through-proxy", Timeout: facts.SeveralRequests, Needs: []check.Need{facts.Discovery},
	Derive: func(_ context.Context, h *check.Host) (string, error) {
		return facts.Discovery.Value(h).Through(proxyOfKubelet(h).String()), nil
	},
}
