package probe

import (
	"cmp"
	"os"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
)

// NewLinter completes the options from the environment and the installed kubeadm.
func NewLinter(options lint.Options) (*lint.Linter, error) {
	options.KubernetesVersion = KubernetesVersionOr(options.KubernetesVersion)
	options.KubeadmVersion = KubeadmVersionOr(options.KubeadmVersion)
	options.IgnoreRules = append([]string{os.Getenv("KUBEADM_LINT_IGNORE_RULES")}, options.IgnoreRules...)
	kubeadm := FindKubeadm()
	if options.KubernetesVersion == "" && options.KubeadmVersion == "" {
		go kubeadm.RecordedRelease() // every file will want it, so it is read while the first is parsed
	}
	options.Installed = kubeadm
	return lint.New(options)
}

// KubernetesVersionOr returns the given version, or else the environment's.
func KubernetesVersionOr(given string) string {
	return cmp.Or(given, os.Getenv("KUBEADM_LINT_KUBERNETES_VERSION"))
}

// KubeadmVersionOr returns the given version, or else the environment's.
func KubeadmVersionOr(given string) string {
	return cmp.Or(given, os.Getenv("KUBEADM_LINT_KUBEADM_VERSION"))
}
