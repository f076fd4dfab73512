package expect

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/component-base/metrics/api/v1/config.go

// HiddenMetricsVersion expects a string, where there is one, to name the release before the component's.
func HiddenMetricsVersion(p *rule.Pass, r *rule.Rule, n *yamldoc.Node) {
	if previous := (p.WantedRelease - 1).String(); n.Str() != "" && n.Str() != previous {
		p.Report(r, n, "Kubernetes %s can show hidden metrics only for %s, not for %s", p.WantedRelease, previous, words.Show(n)).
			Remedy("use '%s', or remove the setting", previous)
	}
}
