package common

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// NeedsGate expects a feature gate to be on for what a node asks. It returns the report, or nil if the gate is on.
func NeedsGate(p *rule.Pass, r *rule.Rule, at *yamldoc.Node, what string, gates model.Gates, gate string) *rule.Report {
	if gates.Enabled(gate) {
		return nil
	}
	if in := gates.Component.GateReleases(gate); !in.Has(gates.Release) && in.After(gates.Release) != 0 {
		return p.Report(r, at, "%s needs %s", what, in.First()).Remedy("remove it, or deploy a newer release than %s", gates.Release)
	}
	return p.Report(r, at, "%s needs the feature gate %s, which is off", what, gate).
		Remedy("turn %s on for %s, or remove the setting", gate, gates.Component)
}
