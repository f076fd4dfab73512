package kubelet

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var nodeIP = &check.Check{
	Name: "NodeIP", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The node will have an address: the kubelet's --node-ip is on one of the host's interfaces or, without that flag, the kubelet can find an address by itself. The kubelet does not listen on loopback alone.",
	Remedy:  "set the kubelet's node-ip, as in nodeRegistration.kubeletExtraArgs or kubespray's ip, to an address of this host",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Network, facts.Lookup},
	Judge:   judgeNodeIP,
}

// judgeNodeIP follows NodeAddress. Without an address the node is Ready, but the API server cannot reach it.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubelet/nodestatus/setters.go
func judgeNodeIP(h *check.Host) {
	sure, given := !h.IsBare() && !h.Is(preflight.Member), false
	if h.Unknown(preflight.Warn, facts.Network.Err(h)) {
		return
	}
	servedOnLoopback(h)
	for text := range strings.SplitSeq(h.Kubelet.Flag("node-ip").Str(), ",") {
		address, ok := model.ParseIP(strings.TrimSpace(text))
		if !ok || address.IsUnspecified() {
			continue
		}
		if given = true; facts.HasAddress(h, address) {
			h.Pass("the kubelet's node-ip %s is on this host", address)
		} else {
			h.FailIf(sure, "the kubelet's node-ip %s is not on this host, so the node gets no address", address)
		}
	}
	if given {
		return
	}
	switch {
	case h.Kubelet.Flag("cloud-provider").Str() == "external":
		h.Skip("the cloud provider gives the node its addresses")
	case findsAddress(h):
		h.Pass("the kubelet finds the node's address by itself")
	default:
		h.FailIf(sure && h.Node != nil && !h.Kubelet.Wrapped,
			"the kubelet finds no address for the node: it has no node-ip, the node's name leads to no address of this host, and there is no default route")
	}
}

// servedOnLoopback finds a kubelet that cannot be reached at the node's address. A tunnel's agent on the node may reach it all the same.
func servedOnLoopback(h *check.Host) {
	setting, known := h.Kubelet.Setting("address")
	if address, _ := model.ParseIP(setting.Str()); known && address.IsLoopback() && !h.Kubelet.Written("enableServer").IsFalse() {
		h.FailIf(h.IsNew() && h.View.Cluster != nil && facts.APIServerFlag(h.Plan, "egress-selector-config-file") == "",
			"the kubelet's address is %s, where the API server does not look for it, so 'kubectl logs' and 'kubectl exec' fail", address).
			Remedy("remove the kubelet's address, or set it to the node's; healthzBindAddress is the one that may be on loopback")
	}
}

func findsAddress(h *check.Host) bool {
	name, _ := h.NodeName()
	_, isAddress := model.ParseIP(name)
	_, routed := facts.MainAddress(facts.Network.Value(h))
	return routed || isAddress || slices.ContainsFunc(facts.Lookup.Value(h, name), func(text string) bool {
		address, _ := model.ParseIP(text)
		return address.IsGlobalUnicast() && facts.HasAddress(h, address)
	})
}
