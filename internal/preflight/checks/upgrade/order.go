package upgrade

import (
	"context"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

var controlPlaneFirst = &check.Check{
	Name: "ControlPlaneFirst", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The control plane is already at the target's minor version, so this node will not be newer than the API server. " +
		"With the option role, which the preflight role sets, the check only warns, since all hosts are then checked before the first is upgraded.",
	Remedy: "run 'kubeadm upgrade apply' on the first control-plane node and 'kubeadm upgrade node' on the others, and upgrade workers last",
	When:   check.When{Text: "upgrade-node", Holds: func(p *preflight.Plan) bool { return p.Is(preflight.UpgradeNode) }},
	Needs:  []check.Need{facts.StoredDocument, serverVersion},
	Judge:  judgeControlPlaneFirst,
}

var serverVersion = &check.Fact[string]{Name: "server-version", Needs: []check.Need{facts.Path}, Derive: func(_ context.Context, h *check.Host) (string, error) {
	client, err := facts.ConnectAsUpgrade(h)
	if err != nil {
		return "", err
	}
	return client.Version()
}}

func judgeControlPlaneFirst(h *check.Host) {
	if skipsUnread(h) {
		return
	}
	slot := kubeapi.ClusterConfiguration
	// The API server that answers a control plane may be its own, which is about to be upgraded to the stored version.
	what, text := "the cluster is configured for", input.Parse("", []byte(facts.StoredDocument.Value(h, slot.ConfigMap)), "").KubernetesVersion()
	if !h.ControlPlane {
		var err error
		if text, err = serverVersion.Get(h); h.Unknown(preflight.Warn, err) {
			return
		}
		what = "the API server is"
	}
	switch release := version.Parse(text).Release; {
	case release == 0:
		h.Skip("%s %s, which is no version", what, words.Quote(text))
	case release < h.Kubernetes.Release:
		h.FailIf(h.Role == "", "%s %s, and a node of %s would be ahead of the API server", what, text, h.Kubernetes.Release)
	default:
		h.Pass("%s %s", what, text)
	}
}
