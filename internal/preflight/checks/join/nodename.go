package join

import (
	"context"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/discovery"
)

var nodeNameTaken = &check.Check{
	Name: "NodeNameTaken", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "No Ready node of the cluster has the name that this host will register under. If a node of that name is not Ready, the check only warns.",
	Remedy:  "give this host another nodeRegistration.name or, if the other machine is gone, run 'kubectl delete node' for it",
	When:    anyJoin,
	Needs:   []check.Need{facts.Discovery, node},
	Judge:   judgeNodeName,
}

// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/cmd/phases/join/kubelet.go
func judgeNodeName(h *check.Host) {
	if skipsUnfound(h) {
		return
	}
	name, fromHost := h.NodeName()
	sure := !facts.SkipsJoinPhase(h.Plan, "kubelet-start") && (!fromHost || !h.IsBare()) // an installer may rename the host
	switch state, err := node.Get(h, name); {
	case h.Unknown(preflight.Warn, err):
	case state == discovery.ReadyNode:
		h.FailIf(sure, "the cluster already has a Ready node named %s", name)
	case state == discovery.NotReadyNode:
		h.Warn("the cluster has a node named %s that is not Ready, and this host will take its place, with its labels and pods", name)
	case state == discovery.HiddenNode:
		h.FailIf(sure, "the credentials for joining may not get nodes from the API server, which kubeadm does to see whether the name %s is free", name).
			Remedy("restore the ClusterRoleBinding kubeadm:get-nodes with 'kubeadm init phase bootstrap-token' on a control-plane node")
	default:
		h.Pass("the cluster has no node named %s", name)
	}
}

var node = &check.Keyed[discovery.NodeState]{Name: "node", Timeout: facts.SeveralRequests, Needs: []check.Need{facts.Discovery},
	Derive: func(_ context.Context, h *check.Host, name string) (discovery.NodeState, error) {
		return facts.Discovery.Value(h).Node(name)
	},
}
