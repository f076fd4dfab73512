package facts

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// KubeletVersion is what `kubelet --version` prints.
var KubeletVersion = &check.Fact[string]{Name: "kubelet-version", Read: probe.KubeletVersion}

// KubeadmVersion is what `kubeadm version` prints.
var KubeadmVersion = &check.Fact[string]{Name: "kubeadm-version", Read: probe.KubeadmVersion}

// InstalledKubelet returns the version in "Kubernetes v1.34.3". It needs KubeletVersion.
func InstalledKubelet(h *check.Host) (*version.Version, error) {
	printed, err := KubeletVersion.Get(h)
	if err != nil {
		return nil, fmt.Errorf("the kubelet's version cannot be read: %w", err)
	}
	text, ok := strings.CutPrefix(strings.TrimSpace(printed), "Kubernetes v")
	if parsed, err := version.ParseSemantic(text); ok && err == nil {
		return parsed, nil
	}
	return nil, fmt.Errorf("kubelet --version prints no version but %s", words.Quote(printed))
}

// KubeletRelease is that of the installed kubelet or, where there is none yet, the wanted one. It needs KubeletVersion.
func KubeletRelease(h *check.Host) catalog.Release {
	if installed, err := InstalledKubelet(h); err == nil && !h.IsBare() {
		return catalog.Release(installed.Minor())
	}
	return h.Kubernetes.Release
}
