package probe

import (
	"context"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

// findMembership asks the cluster about this host, with the kubelet's own credentials.
func findMembership(timeout time.Duration) preflight.Membership {
	if !exists(preflight.KubeletConf) {
		return preflight.Membership{}
	}
	// The client has the same deadline, and a better message.
	found := within(timeout+grace, func(context.Context) (preflight.Membership, error) { return askCluster(timeout) })
	if found.Err != nil {
		return preflight.Membership{Answer: preflight.Stranger, Why: found.Err.Error()}
	}
	return found.Value
}

func askCluster(timeout time.Duration) (preflight.Membership, error) {
	var m preflight.Membership
	client, err := kubeapi.Connect(kubeapi.Options{Kubeconfig: preflight.KubeletConf, Timeout: timeout})
	if err != nil {
		return m, err
	}
	if m.Name, m.Settled, err = client.NodeIdentity(preflight.KubeletConf); err != nil {
		return m, err
	}
	// Only init writes a kubelet.conf before the cluster has answered, and it writes admin.conf first.
	m.Settled = m.Settled || !exists(kubeapi.AdminConf)
	m.KubeletRuns = len(listeningSockets(preflight.KubeletPort)) > 0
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
