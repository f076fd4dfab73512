package etcd

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var identity = &check.Check{
	Name: "EtcdIdentity", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "Every control-plane node gets the cluster's etcd.local.extraArgs. These do not give this host's etcd the name or the member list of another host. Another host's peer address only gives a warning.",
	Remedy:  "take the flag out of etcd.local.extraArgs in the ConfigMap kubeadm-config, and set it for single hosts with a patch",
	When:    localJoin,
	Needs:   []check.Need{facts.Network},
	Judge:   judgeIdentity,
}

// judgeIdentity knows that kubeadm announces the new member by the node's name and address, whatever its flags say.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/phases/etcd/local.go
func judgeIdentity(h *check.Host) {
	line, own := h.View.GivenArguments(catalog.Etcd), ownPeerURL(h)
	if h.Stored == nil || h.File.Join == nil || line == nil || own == "" {
		h.Skip("the cluster's configuration or this host's address is not known")
		return
	}
	given := func(flag string) string {
		if arg, found := line.Args.Last(flag); found && arg.Entry != nil && !arg.ValueNode.Broken {
			return arg.Value
		}
		return ""
	}
	name, _ := h.NodeName()
	cluster := given("initial-cluster")
	switch peer := given("initial-advertise-peer-urls"); {
	case cluster != "" && !strings.Contains(cluster+",", "="+own+","):
		h.Fail("etcd's initial-cluster is fixed at %s, which lacks this member's %s", cluster, own)
	case cluster == "" && given("name") != "" && given("name") != name:
		h.Fail("etcd's name is fixed at %s, and kubeadm announces this member as %s", given("name"), name)
	case given("initial-cluster-state") == "new":
		h.Fail("etcd's initial-cluster-state is fixed at new, so this member would not join the others")
	case peer != "" && peer != own:
		// The others go by the address that kubeadm has announced, so the join works.
		h.Warn("etcd's initial-advertise-peer-urls is fixed at %s, and kubeadm announces this member as %s", peer, own)
	default:
		h.Pass("this host's etcd will join as %s at %s", name, own)
	}
}
