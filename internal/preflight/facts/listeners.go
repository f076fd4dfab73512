package facts

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
)

// Listeners returns the sockets that the kubelet, kube-proxy and the static pods will open on the host. It needs Network.
func Listeners(h *check.Host) []model.Listener {
	var all []model.Listener
	own, _ := OwnAddress(h)
	for _, component := range model.StaticPods {
		if h.ControlPlane && (component != catalog.Etcd || h.HasLocalEtcd()) {
			all = append(all, h.View.PodListeners(component, own, h.BindPort())...)
		}
	}
	all = append(all, h.Kubelet.Listeners()...)
	if !h.View.LeavesOut("proxy", "kube-proxy") {
		all = append(all, h.View.ProxyListeners()...)
	}
	return all
}

// RunsProxy reports whether the host is sure to get kube-proxy's pod. In a cluster that exists, only its ConfigMap tells that there is one.
func RunsProxy(p *preflight.Plan) bool {
	if p.Is(preflight.Join) {
		return p.Stored != nil && (p.Stored.Proxy != nil || p.Planned != nil)
	}
	return p.Is(preflight.Init)
}
