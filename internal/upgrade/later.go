package upgrade

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// laterWarnings finds what lets kubeadm finish, and then stalls a drain or breaks a client.
func (u *upgrade) laterWarnings() []Problem {
	var warnings []Problem
	if budgets := u.facts.BlockingBudgets; len(budgets) > 0 {
		warnings = append(warnings, u.problem(blockedDrain, "these disruption budgets allow no eviction, so draining a node with their pods will stall: %s", words.Some(budgets, mostNamed, ", ")).
			remedy("add a replica, mend the pods that are not ready, or loosen the budget; 'kubectl get pdb -A' shows each"))
	}
	var removed []string
	for _, api := range u.facts.DeprecatedAPIs {
		if release, ok := version.ParseRelease(api.RemovedIn); ok && uint(release) <= u.target.Minor() {
			removed = append(removed, api.Resource+" of "+api.APIVersion+" (removed in "+api.RemovedIn+")")
		}
	}
	if slices.Sort(removed); len(removed) > 0 {
		warnings = append(warnings, u.problem(removedAPI, "since the API server started, clients have used APIs that %s no longer serves: %s", show(u.target), words.Some(slices.Compact(removed), mostNamed, ", ")).
			remedy("move those clients to a newer API version first; the audit log marks their requests with k8s.io/removed-release"))
	}
	return warnings
}
