package kubeadm

import (
	"net/url"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/apis/kubeadm/validation/validation.go

const (
	exampleHash      = "sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
	exampleDiscovery = rule.BareJoin + "discovery:\n  bootstrapToken:\n    apiServerEndpoint: api.example.com:6443\n    token: abcdef.0123456789abcdef\n"
)

var discovery = &rule.Rule{
	ID:       "discovery",
	Severity: finding.Error,
	Summary:  "The joining node has no usable way to find and trust the cluster.",
	Detail:   "Discovery is either by bootstrapToken, with an endpoint and the CA's hash, or by file, with a path or an https URL.",
	Bad:      exampleDiscovery,
	Good:     exampleDiscovery + "    caCertHashes:\n      - " + exampleHash + "\n",
}

var caCertHash = &rule.Rule{
	ID:       "ca-cert-hash",
	Severity: finding.Error,
	Summary:  "An entry of caCertHashes is malformed.",
	Detail:   "It is `sha256:` and 64 hex digits. `kubeadm config validate` lets any text through, and the join then fails.",
	Bad:      exampleDiscovery + "    caCertHashes:\n      - \"sha256:\"\n",
	Good:     exampleDiscovery + "    caCertHashes:\n      - " + exampleHash + "\n",
}

func checkDiscovery(p *rule.Pass, n *yamldoc.Node) {
	byToken, byFile := n.Get("bootstrapToken"), n.Get("file")
	switch {
	case byToken.IsSet() && byFile.IsSet():
		p.Report(discovery, byFile, "discovery has both bootstrapToken and file").Remedy("keep one; with file, the token goes into tlsBootstrapToken")
	case !byToken.IsSet() && !byFile.IsSet() && !byToken.Broken && !byFile.Broken:
		p.Report(discovery, n, "the node has no way to find the cluster").Remedy("set discovery.bootstrapToken or discovery.file")
	}
	if byToken.IsSet() {
		checkTokenDiscovery(p, byToken)
	}
	if byFile.IsSet() {
		checkDiscoveryFile(p, byFile.Get("kubeConfigPath"))
	}
	if token := n.Get("tlsBootstrapToken"); token.Str() != "" {
		checkToken(p, token)
	}
}

const hashOfNothing = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"

func checkTokenDiscovery(p *rule.Pass, n *yamldoc.Node) {
	checkToken(p, n.Get("token"))
	checkJoinEndpoint(p, n.Get("apiServerEndpoint"))
	hashes := n.Get("caCertHashes")
	if hashes.IsZero() && n.Get("unsafeSkipCAVerification").IsZero() {
		p.Report(discovery, hashes, "the node cannot verify the cluster's CA").
			Remedy("add caCertHashes, as 'kubeadm token create --print-join-command' shows them, or set unsafeSkipCAVerification")
	}
	for _, hash := range hashes.Items() {
		if format, digest, _ := strings.Cut(hash.Str(), ":"); !strings.EqualFold(format, "sha256") || !isHex(digest, 32) {
			p.Report(caCertHash, hash, "%s is not a SHA-256 hash", words.Show(hash)).Remedy("write 'sha256:' and then 64 hex digits")
		} else if strings.EqualFold(digest, hashOfNothing) {
			p.Report(caCertHash, hash, "this is the hash of no input, so the command that was to read the CA's key failed").
				Remedy("take the hash from 'kubeadm token create --print-join-command'")
		}
	}
}

func checkDiscoveryFile(p *rule.Pass, n *yamldoc.Node) {
	parsed, err := url.Parse(n.Str())
	switch {
	case n.Str() == "" || err == nil && parsed.Scheme == "file" && parsed.Path == "":
		p.Report(discovery, n, "file discovery names no file").Remedy("set it to the path or https URL of a kubeconfig")
	case err != nil || !slices.Contains([]string{"", "file", "https"}, parsed.Scheme):
		p.Report(discovery, n, "%s is neither a path nor an https URL", words.Show(n)).Remedy("use one of the two")
	}
}
