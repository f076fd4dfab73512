package expect

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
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
		return p.Report(r, at, "%s needs %s or later", what, in.First()).About(gate).Remedy("remove it, or deploy a newer release than %s", gates.Release)
	}
	return p.Report(r, at, "%s needs the feature gate %s, which is off", what, gate).About(gate).
		Remedy("turn %s on for %s, or remove the setting", gate, gates.Component)
}

// GateElsewhere is the rule of every setting that needs a gate which its file cannot show.
var GateElsewhere = &rule.Rule{
	ID:       "gate-elsewhere",
	Severity: finding.Warning,
	Doubt:    rule.Flags,
	Summary:  "A setting in a component's own file needs a feature gate that is off by default.",
	Detail:   "The gate is set outside the file, in the component's flags. Unless it is on there, the component does not start.",
	Bad:      kmsExample + "          apiVersion: v1\n",
	Good:     kmsExample + "          apiVersion: v2\n",
}

const kmsExample = "apiVersion: apiserver.config.k8s.io/v1\nkind: EncryptionConfiguration\nresources:\n  - resources: [secrets]\n" +
	"    providers:\n      - kms:\n          name: vault\n          endpoint: unix:///run/kms.sock\n"

// Gate warns of a setting, where it is made, whose gate is off by default.
func Gate(p *rule.Pass, n *yamldoc.Node, component catalog.Component, gate string) {
	if n.IsSet() {
		GateFor(p, n, n.Name, component, gate)
	}
}

// GateFor is Gate for what a node means, whether it is written or not.
func GateFor(p *rule.Pass, at *yamldoc.Node, what string, component catalog.Component, gate string) {
	if opener := p.Opener(); opener != nil && opener.Component == component {
		if report := NeedsGate(p, GateElsewhere, at, what, opener.Gates(), gate); report != nil {
			report.Settle(rule.Flags.If(!opener.Value("feature-gates").Broken))
		}
		return
	}
	NeedsGate(p, GateElsewhere, at, what, model.Gates{Component: component, Release: p.Release}, gate)
}
