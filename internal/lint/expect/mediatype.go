package expect

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// ContentType expects a media type that a client can write. With any other the component starts, and then sends no object.
func ContentType(p *rule.Pass, r *rule.Rule, n *yamldoc.Node) {
	known := []string{"application/vnd.kubernetes.protobuf", "application/json", "application/yaml", "application/cbor"}
	mediaType, _, _ := strings.Cut(n.Str(), ";")
	if n.Str() != "" && !slices.Contains(known, strings.ToLower(strings.TrimSpace(mediaType))) {
		p.Report(r, n, "requests cannot be written as %s", words.Show(n)).Remedy("use %s", words.Or(known[:2]))
	}
}
