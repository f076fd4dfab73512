package expect

import (
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Quantity expects a string to be a quantity, and returns it.
func Quantity(p *rule.Pass, r *rule.Rule, n *yamldoc.Node) (resource.Quantity, bool) {
	quantity, ok := model.ParseQuantity(n.Str())
	if !ok {
		p.Report(r, n, "%s is not a quantity", words.Show(n)).Remedy("%s", QuantityRemedy(n.Str())).Break()
	}
	return quantity, ok
}

// QuantityRemedy says how to mend a text that is not a quantity.
func QuantityRemedy(text string) string {
	number := strings.TrimRight(text, " BbIiKkMmGgTt")
	unit := strings.ToUpper(strings.TrimSpace(text[len(number):]))
	if _, err := strconv.ParseFloat(number, 64); err == nil && unit != "" && strings.ContainsAny(unit[:1], "KMGT") {
		return "did you mean '" + number + unit[:1] + "i'? Units are m, k, M, G and T, or Ki, Mi, Gi and Ti for powers of two"
	}
	return "write a number with an optional unit, such as 500m, 2 or 1Gi"
}
