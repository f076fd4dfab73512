package kubelet

import (
	"path"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var credentialProviders = &check.Check{
	Name: "CredentialProviders", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "Each provider in the kubelet's CredentialProviderConfig has an executable of its name in the directory that --image-credential-provider-bin-dir names.",
	Remedy:  "install the program at that path and make it executable, or remove the provider from the CredentialProviderConfig",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Path},
	Judge:   judgeCredentialProviders,
}

// judgeCredentialProviders follows RegisterCredentialProviderPlugins.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/credentialprovider/plugin/plugin.go
func judgeCredentialProviders(h *check.Host) {
	dir := h.Kubelet.Flag("image-credential-provider-bin-dir").Str()
	if len(h.KubeletSources.CredentialProviders) == 0 || dir == "" || h.LeftToInstaller() {
		return
	}
	for _, name := range h.KubeletSources.CredentialProviders {
		if program := path.Join("/", dir, name); isProgram(h, program) {
			h.Pass("found %s", program)
		} else {
			failUnlessPrepared(h, true, "the kubelet does not start without the program %s of its credential provider", program)
		}
	}
}
