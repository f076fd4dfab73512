package expect

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// HTTP/2 demands one of these, and Go's server will not start without.
var http2Suites = []string{"TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256", "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256"}

// TLSVersion expects a string, where there is one, to name a version of TLS.
func TLSVersion(p *rule.Pass, r *rule.Rule, n *yamldoc.Node) {
	if n.Str() != "" && !catalog.TLSVersions.Has(n.Str(), p.Release) {
		OneOf(p, r, n, catalog.TLSVersions.Names(p.Release)...)
	}
}

// CipherSuites expects the items of a list to name cipher suites. It reports whether all do.
func CipherSuites(p *rule.Pass, r *rule.Rule, list *yamldoc.Node) bool {
	known := true
	for _, suite := range list.Items() {
		known = Named(p, r, suite, "cipher suite", suite.Str(), catalog.CipherSuites, p.Release) && known
	}
	return known
}

// HTTP2Suite expects a list of cipher suites, where there is one, to let an HTTP/2 server start.
func HTTP2Suite(p *rule.Pass, r *rule.Rule, list, minVersion *yamldoc.Node) {
	// With TLS 1.3 the list is not used.
	if len(list.Items()) == 0 || minVersion.Broken || minVersion.Str() == "VersionTLS13" {
		return
	}
	if !slices.ContainsFunc(list.Items(), func(suite *yamldoc.Node) bool { return suite.Broken || slices.Contains(http2Suites, suite.Str()) }) {
		p.Report(r, list, "the server does not start without a cipher suite that HTTP/2 requires").Remedy("add %s", words.Or(http2Suites))
	}
}

// Curve expects a number, taken from a node, to be that of a key exchange. It reports whether it is.
// A component takes those that the Go which built it knows, so the Go which built this program must not decide.
func Curve(p *rule.Pass, r *rule.Rule, at *yamldoc.Node, id int64) bool {
	const pureMLKEM = 514
	// P-256, P-384, P-521, X25519 and the three hybrids with ML-KEM.
	if slices.Contains([]int64{23, 24, 25, 29, 4587, 4588, 4589}, id) || id == pureMLKEM && catalog.PureMLKEMCurve.In(p.Release) {
		return true
	}
	p.Report(r, at, "%d is not the number of a key exchange that Kubernetes %s has", id, p.Release).
		Remedy("use 29 for X25519, 23 to 25 for P-256 to P-521, or 4588 for X25519MLKEM768").UnknownName()
	return false
}
