package files

import (
	"path"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

// credentialProviders lists the kubelet's configuration of those, and the programs without which it exits. It needs facts.Text.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/credentialprovider/plugin/plugin.go
func credentialProviders(h *check.Host) (files []model.NamedFile) {
	config, dir := h.Kubelet.Flag("image-credential-provider-config").Str(), h.Kubelet.Flag("image-credential-provider-bin-dir").Str()
	if path.IsAbs(config) {
		files = append(files, model.NamedFile{Path: config, By: "the kubelet's --image-credential-provider-config"})
	}
	if !path.IsAbs(dir) {
		return files
	}
	files = append(files, model.NamedFile{Path: dir, By: "the kubelet's --image-credential-provider-bin-dir"})
	for _, root := range input.Parse(config, []byte(facts.Text.Value(h, config)), "").Roots() {
		for _, provider := range root.Get("providers").Items() {
			files = append(files, model.NamedFile{Path: path.Join(dir, provider.Get("name").Str()), By: "the kubelet's credential provider", Type: program})
		}
	}
	return files
}

// program is the Type of a file that has to be executable.
const program = "Program"
