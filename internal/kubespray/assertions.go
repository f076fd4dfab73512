package kubespray

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/origin"
)

// UnmetAssertion is the rule of a finding about a value that kubespray itself refuses.
const UnmetAssertion = "kubespray-assert"

// Assertion is a condition of kubespray's role validate_inventory.
type Assertion struct {
	Task      string `json:"task"`
	Condition string `json:"condition"`
	Place     int    `json:"place"`
}

// refusals reports the unmet assertions that lead to a variable of the user's, and that no fact could change.
func (inventory *Inventory) refusals(host *Host) (faults []fault) {
	for _, unmet := range host.Unmet {
		if inventory.Trace.HasStandIn(unmet.Place) {
			continue
		}
		found := finding.Finding{
			Severity: finding.Error, Rule: UnmetAssertion,
			Message: "kubespray stops at its task \"" + unmet.Task + "\"",
			Hint:    "make this true: " + strings.Join(strings.Fields(strings.Trim(unmet.Condition, "{}")), " "),
		}
		cause := inventory.Trace.Open(&origin.Rendering{}).CauseAt(unmet.Place, "").AmongChanges(&found)
		if cause.Names((*origin.Definition).IsChange) {
			faults = append(faults, fault{found, cause})
		}
	}
	return faults
}
