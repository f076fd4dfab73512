package scheduler

import (
	"strconv"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

func checkAffinity(p *rule.Pass, affinity *yamldoc.Node) {
	for _, term := range affinity.Get("requiredDuringSchedulingIgnoredDuringExecution", "nodeSelectorTerms").Items() {
		checkTerm(p, term)
	}
	for _, term := range affinity.Get("preferredDuringSchedulingIgnoredDuringExecution").Items() {
		// The scheduler does not look at a term that has no weight.
		if !term.Get("weight").IsZero() {
			checkTerm(p, term.Get("preference"))
		}
	}
}

func checkTerm(p *rule.Pass, term *yamldoc.Node) {
	for _, match := range term.Get("matchFields").Items() {
		if expect.Choice(p, pluginArgs, match.Get("operator"), "In", "NotIn") {
			needsOneValue(p, match.Get("values"))
		}
	}
	for _, match := range term.Get("matchExpressions").Items() {
		key, operator, values := match.Get("key"), match.Get("operator"), match.Get("values")
		expect.LabelKey(p, pluginArgs, key, "label", key.Str())
		for _, value := range values.Items() {
			expect.LabelValue(p, pluginArgs, value, "label", value.Str())
		}
		expect.Choice(p, pluginArgs, operator, "In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt")
		switch operator.Str() {
		case "In", "NotIn":
			expect.Value(p, pluginArgs, values, "at least one value")
		case "Exists", "DoesNotExist":
			if !values.IsZero() {
				expect.Without(p, pluginArgs, values, "with the operator "+operator.Str())
			}
		case "Gt", "Lt":
			if needsOneValue(p, values) {
				number := values.Items()[0]
				if _, err := strconv.ParseInt(number.Str(), 10, 64); err != nil {
					p.Report(pluginArgs, number, "%s is not a whole number", words.Show(number)).Remedy("give a number in quotes, or use the operator In")
				}
			}
		}
	}
}

func needsOneValue(p *rule.Pass, values *yamldoc.Node) bool {
	if count := len(values.Items()); count != 1 {
		p.Report(pluginArgs, values, "this operator takes exactly one value, and there are %d", count).Remedy("give exactly one value")
		return false
	}
	return true
}
