package upgrade

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var mirrorPods = &check.Check{
	Name: "MirrorPods", Own: true, Severity: finding.Error,
	Summary: "This node's static pods appear in kube-system, as mirror pods. kubeadm reads the node's address from the API server's pod, and waits for each pod to change.",
	Remedy:  "the kubelet creates a mirror pod for each manifest: check that it runs and reaches the API server, and read its log",
	When:    check.When{Text: "upgrades of a control plane", Holds: func(p *preflight.Plan) bool { return p.IsUpgrade() && p.ControlPlane }},
	Needs:   []check.Need{facts.StoredDocument, facts.OwnNode, facts.MirrorPods, facts.Text},
	Judge:   judgeMirrorPods,
}

func judgeMirrorPods(h *check.Host) {
	name := h.Membership.Name
	pods, err := facts.MirrorPods.Get(h, name)
	if skipsUnread(h) || h.Unknown(preflight.Fail, err) {
		return
	}
	if facts.OwnNode.Value(h, name).Missing {
		h.Skip("the cluster has no such Node")
		return
	}
	var missing []string
	for _, component := range rewrittenPods(h) {
		wanted := string(component) + "-" + name
		if !slices.ContainsFunc(pods, func(pod kubeapi.MirrorPod) bool { return pod.Name == wanted }) {
			missing = append(missing, wanted)
		}
	}
	if len(missing) > 0 {
		h.Fail("kube-system lacks these mirror pods of this node: %s", strings.Join(missing, ", "))
	}
	servers := slices.DeleteFunc(slices.Clone(pods), func(pod kubeapi.MirrorPod) bool { return pod.Component != string(catalog.APIServer) })
	for _, server := range servers {
		if _, err := netip.ParseAddrPort(server.Endpoint); len(servers) > 1 {
			h.Fail("%s is one of %d pods on this node with the labels of an API server, and kubeadm takes only one", server.Name, len(servers)).
				Remedy("move any copy of the manifest out of %s", model.ManifestDir)
		} else if err != nil {
			h.Fail("the pod %s has no annotation %s of the form ADDRESS:PORT, from which kubeadm takes this node's address", server.Name, kubeapi.EndpointAnnotation).
				Remedy("add it to %s", preflight.Manifest(string(catalog.APIServer)))
		}
	}
	h.Pass("the cluster shows this node's static pods")
}

// rewrittenPods lists the static pods that the upgrade writes anew. It needs Text.
func rewrittenPods(h *check.Host) []catalog.Component {
	return slices.DeleteFunc(slices.Clone(model.StaticPods), func(component catalog.Component) bool {
		return !h.ControlPlane || component == catalog.Etcd && !upgradesEtcd(h)
	})
}
