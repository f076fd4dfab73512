package expect

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/apis/core/validation/validation.go

// ComparisonGate lets a pod's tolerations compare numbers.
const ComparisonGate = "TaintTolerationComparisonOperators"

// Tolerations checks a list of them.
func Tolerations(p *rule.Pass, r *rule.Rule, list *yamldoc.Node, mayCompare bool) {
	for _, toleration := range list.Items() {
		key, operator, value, effect := toleration.Get("key"), toleration.Get("operator"), toleration.Get("value"), toleration.Get("effect")
		if key.Str() != "" {
			LabelKey(p, r, key, "taint", key.Str())
		}
		if OneOf(p, r, effect, append([]string{""}, taintEffects...)...) && effect.Str() != "NoExecute" {
			Without(p, r, toleration.Get("tolerationSeconds"), "unless the effect is NoExecute")
		}
		switch {
		case mayCompare && (operator.Str() == "Gt" || operator.Str() == "Lt"):
			GateFor(p, operator, "the operator "+operator.Str(), catalog.APIServer, ComparisonGate)
		case !OneOf(p, r, operator, "", "Equal", "Exists"):
		case operator.Str() != "Exists":
			Value(p, r, key, "the taint's key, or use the operator Exists to tolerate every taint")
			LabelValue(p, r, value, "taint", value.Str())
		case !value.IsZero():
			Without(p, r, value, "with the operator Exists")
		}
	}
}
