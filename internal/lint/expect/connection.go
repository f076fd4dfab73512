package expect

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// ClientConnection checks the clientConnection mapping of kube-proxy or the scheduler.
func ClientConnection(p *rule.Pass, r *rule.Rule, connection *yamldoc.Node) {
	AtLeast(p, r, connection.Get("burst"), 0)
	ContentType(p, r, connection.Get("contentType"))
}

// ContentType warns of a media type that a client cannot write. The component starts, and then fails to send objects.
func ContentType(p *rule.Pass, r *rule.Rule, n *yamldoc.Node) {
	known := []string{"application/vnd.kubernetes.protobuf", "application/json", "application/yaml", "application/cbor"}
	mediaType, _, _ := strings.Cut(n.Str(), ";")
	if n.Str() != "" && !slices.Contains(known, strings.ToLower(strings.TrimSpace(mediaType))) {
		p.Report(r, n, "requests cannot be written as %s", words.Show(n)).Remedy("use %s", words.Or(known[:2])).Warn()
	}
}
