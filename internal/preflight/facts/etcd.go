package facts

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

// ExternalEtcd says how kubeadm reaches an external etcd.
func ExternalEtcd(p *preflight.Plan) probe.EtcdAccess {
	external := p.View.Cluster.Get("etcd.external")
	endpoints := external.Get("httpEndpoints").Strings()
	if len(endpoints) == 0 {
		endpoints = external.Get("endpoints").Strings()
	}
	return probe.EtcdAccess{Endpoints: endpoints, CAFile: external.Get("caFile").Str(), CertFile: external.Get("certFile").Str(), KeyFile: external.Get("keyFile").Str()}
}

// InEtcdsWay reports that something is in the way of a local etcd. Where nothing says that there will be one,
// an etcd that runs outside a static pod suggests that there will not. It needs Port and Path.
func InEtcdsWay(h *check.Host, message string) {
	heldByEtcd := func(address string) bool { return strings.HasPrefix(Port.Value(h, address), "etcd ") }
	if h.LocalEtcdIsAGuess() && (heldByEtcd(":2379") || heldByEtcd(":2380")) && !Exists(h, preflight.Manifest("etcd")) {
		h.Warn("%s unless the cluster's etcd is external", message).Remedy("say where etcd runs with the option etcd")
		return
	}
	h.Fail("%s", message)
}
