package lint

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
)

// AsStored turns the findings of a file into those of the same document in a cluster that is to be upgraded.
// kubeadm validates a file, but only decodes what it has stored:
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/cmd/phases/upgrade/apply/preflight.go
func AsStored(findings []finding.Finding) []finding.Finding {
	for i, f := range findings {
		if f.Kind == input.ClusterKind && strings.HasPrefix(f.Path, "featureGates.") && f.Rule != "wrong-type" {
			findings[i].Severity = finding.Warning // it merely mentions a gate of its own that it no longer has
		}
	}
	// Each upgrade stores its own version, in the current API version.
	return slices.DeleteFunc(findings, func(f finding.Finding) bool {
		return f.Kind == input.ClusterKind && (f.Rule == "kubernetes-version" || f.Rule == "deprecated-api-version")
	})
}
