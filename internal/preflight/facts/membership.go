package facts

import (
	"context"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

// Membership is what the cluster says of this host, asked with the kubelet's own credentials.
var Membership = &check.Fact[preflight.Membership]{Name: "membership", Derive: askCluster, Needs: []check.Need{Path}}

// FindMembership asks only a host that has credentials. It needs Path and Membership.
func FindMembership(h *check.Host) preflight.Membership {
	if !Exists(h, preflight.KubeletConf) {
		return preflight.Membership{}
	}
	found, err := Membership.Get(h)
	if err != nil {
		return preflight.Membership{Answer: preflight.Rejected, Why: err.Error()}
	}
	return found
}

func askCluster(_ context.Context, h *check.Host) (preflight.Membership, error) {
	var m preflight.Membership
	// The client has to give up before the deadline of the fact, since it has the better message.
	client, err := kubeapi.Connect(kubeapi.Options{Kubeconfig: preflight.KubeletConf, Timeout: h.Timeout * 9 / 10})
	if err != nil {
		return m, err
	}
	if m.Name, m.Settled, err = client.NodeIdentity(preflight.KubeletConf); err != nil {
		return m, err
	}
	// Only init writes a kubelet.conf before the cluster has answered, and it writes admin.conf first.
	m.Settled = m.Settled || !Exists(h, kubeapi.AdminConf)
	m.KubeletRuns = probe.IsListening(preflight.KubeletPort)
	if disowned, err := client.FindNode(m.Name); disowned {
		return m, err
	} else if err != nil {
		m.Answer, m.Why = preflight.Silent, err.Error()
		return m, nil
	}
	m.Answer = preflight.Registered
	switch text, err := client.Document(kubeapi.KubeletConfiguration); {
	case kubeapi.IsNotFound(err) || kubeapi.IsForbidden(err):
		m.Answer = preflight.Unfinished
	case err == nil:
		for _, root := range input.Parse("", []byte(text), "").Roots() {
			m.ResolvConf = new(root.Get("resolvConf").Str())
		}
	}
	return m, nil
}
