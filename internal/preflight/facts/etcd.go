package facts

import (
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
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

// EtcdIsInDoubt reports whether nothing says that there will be a local etcd,
// while one that runs outside a static pod suggests that there will not. It needs Port and Path.
func EtcdIsInDoubt(h *check.Host) bool {
	heldByEtcd := func(port int) bool { return strings.HasPrefix(Port.Value(h, ":"+strconv.Itoa(port)), "etcd ") }
	return h.LocalEtcdIsAGuess() && (heldByEtcd(model.EtcdClientPort) || heldByEtcd(model.EtcdPeerPort)) && !Exists(h, preflight.Manifest("etcd"))
}

// InEtcdsWay reports that something is in the way of a local etcd. It needs Port and Path.
func InEtcdsWay(h *check.Host, message string) {
	if EtcdIsInDoubt(h) {
		h.Warn("%s unless the cluster's etcd is external", message).Remedy("say where etcd runs with the option etcd")
		return
	}
	h.Fail("%s", message)
}
