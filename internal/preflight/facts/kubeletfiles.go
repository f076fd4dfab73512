package facts

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
)

// OtherManifests lists the static pods' files that the kubelet reads and kubeadm does not write. It needs Files.
// The kubelet reads every file whose name does not begin with a dot, as the .kubelet-keep of its own package does.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubelet/config/file.go
func OtherManifests(h *check.Host) []string {
	// With the slash, the directory may be a link.
	return slices.DeleteFunc(slices.Clone(Files.Value(h, model.ManifestDir+"/")), func(file string) bool {
		return path.Dir(file) != model.ManifestDir || strings.HasPrefix(path.Base(file), ".") ||
			slices.ContainsFunc(model.StaticPods, func(own catalog.Component) bool { return file == preflight.Manifest(string(own)) })
	})
}

// KubeletCertificateDir is where the kubelet keeps the certificates that it makes or requests.
func KubeletCertificateDir(h *check.Host) string {
	return cmp.Or(h.Kubelet.Flag("cert-dir").Str(), "/var/lib/kubelet/pki")
}
