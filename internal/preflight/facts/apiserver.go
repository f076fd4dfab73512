package facts

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

// APIServerFlag returns the value that a flag has after this host's patches, or "" if it has none or the cluster is not known here.
func APIServerFlag(p *preflight.Plan, name string) string {
	if line := p.View.GivenArguments(catalog.APIServer); line != nil {
		return line.Args.Value(name)
	}
	return ""
}
