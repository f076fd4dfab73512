package flags

import (
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

func (p program) reportRedundant(setting model.GateSetting, gates model.Gates, args model.Args, removalNote string) {
	const message = "the feature gate '%s' is always %t%s"
	// In an older release the gate may be what turns the feature on.
	remove := func(report *rule.Report, op finding.EditOp, rest string) {
		if report.Remedy("remove it").Fix(op, rest); p.Guessed {
			report.Remedy("remove it if the file is for %s; pass --kubernetes-version to say which release applies", p.release).Edit = nil
		}
	}
	if !setting.InFlag {
		remove(p.reportGate(redundantGate, setting, message, setting.Name, setting.On, removalNote), finding.Remove, "")
		return
	}
	for _, arg := range args {
		if arg.ValueNode != setting.Node {
			continue
		}
		at, op, rest := arg.ValueNode, finding.SetString, withoutRedundant(arg.ValueNode, gates)
		if rest == "" {
			at, op = arg.Entry, finding.Remove
		}
		report := p.Report(redundantGate, at, message, setting.Name, setting.On, removalNote).About(setting.Name).Remedy("remove it")
		if arg.MergeMethod() == "" {
			remove(report, op, rest)
		}
	}
}

// withoutRedundant returns a flag's value less every gate that is locked to what it is given.
func withoutRedundant(value *yamldoc.Node, gates model.Gates) string {
	var kept []string
	for pair := range strings.SplitSeq(value.Str(), ",") {
		name, state, _ := strings.Cut(pair, "=")
		on, _ := strconv.ParseBool(strings.TrimSpace(state))
		gate, _ := gates.Component.Gate(strings.TrimPrefix(strings.TrimSpace(name), "kube:"), gates.Release)
		if pair != "" && (!gate.Locked || gate.Default != on) {
			kept = append(kept, pair)
		}
	}
	return strings.Join(kept, ",")
}
