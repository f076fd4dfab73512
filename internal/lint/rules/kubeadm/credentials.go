package kubeadm

import (
	"encoding/hex"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/apis/kubeadm/validation/validation.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/apis/bootstraptoken/v1/utils.go

var credentialTopic = rule.Topic{
	Title: "Tokens, keys and discovery",
	Rules: []*rule.Rule{bootstrapToken, tokenSettings, certificateKey, discovery, caCertHash},
	Check: checkCredentials,
}

var bootstrapToken = &rule.Rule{
	ID:       "bootstrap-token",
	Severity: finding.Error,
	Summary:  "A bootstrap token is missing or malformed.",
	Detail:   "A token is six lower-case letters or digits, a dot, and sixteen more. `kubeadm token generate` makes one.",
	Bad:      rule.Init + "bootstrapTokens:\n  - token: abcdef\n",
	Good:     rule.Init + "bootstrapTokens:\n  - token: abcdef.0123456789abcdef\n",
}

var tokenSettings = &rule.Rule{
	ID:       "token-settings",
	Severity: finding.Error,
	Summary:  "The usages, groups or lifetime of a bootstrap token are refused.",
	Detail:   "A token always has groups, a default one if none is given, so its usages must include authentication. ttl and expires exclude each other.",
	Bad:      rule.Init + "bootstrapTokens:\n  - usages: [signing]\n",
	Good:     rule.Init + "bootstrapTokens:\n  - usages: [signing, authentication]\n",
}

var certificateKey = &rule.Rule{
	ID:       "certificate-key",
	Severity: finding.Error,
	Summary:  "certificateKey is not 32 bytes in hex.",
	Detail:   "It is the AES key of the uploaded certificates, not a passphrase. `kubeadm certs certificate-key` makes one.",
	Bad:      rule.Init + "certificateKey: open-sesame\n",
	Good:     rule.Init + "certificateKey: " + "00112233445566778899aabbccddeeff00112233445566778899aabbccddeeff\n",
}

func checkCredentials(p *rule.Pass) {
	for _, token := range p.Init.Get("bootstrapTokens").Items() {
		if n := token.Get("token"); n.IsSet() {
			checkToken(p, n)
		}
		checkTokenSettings(p, token)
	}
	for _, key := range []*yamldoc.Node{p.Init.Get("certificateKey"), p.Join.Get("controlPlane.certificateKey")} {
		if key.Str() != "" && !isHex(key.Str(), 32) {
			p.Report(certificateKey, key, "the key is not 64 hex digits").Remedy("use what 'kubeadm certs certificate-key' prints").Break()
		}
	}
	if p.Join != nil {
		checkDiscovery(p, p.Join.Get("discovery"))
	}
}

func isHex(text string, bytes int) bool {
	decoded, err := hex.DecodeString(text)
	return err == nil && len(decoded) == bytes
}

func checkToken(p *rule.Pass, n *yamldoc.Node) {
	id, secret, _ := strings.Cut(n.Str(), ".")
	switch {
	case n.Str() == "":
		p.Report(bootstrapToken, n, "the token is missing").Remedy("set it; 'kubeadm token create' prints one").Break()
	case len(id) != 6 || len(secret) != 16 || strings.Trim(id+secret, expect.LowerAlphanumerics) != "":
		p.Report(bootstrapToken, n, "the token is malformed").Remedy("use 6 lower-case letters or digits, a dot, and 16 more").Break()
	}
}

func checkTokenSettings(p *rule.Pass, token *yamldoc.Node) {
	usages, allKnown := token.Get("usages"), true
	for _, usage := range usages.Items() {
		allKnown = expect.OneOf(p, tokenSettings, usage, "signing", "authentication") && allKnown
	}
	if allKnown && len(usages.Items()) > 0 && !slices.Contains(usages.Strings(), "authentication") {
		p.Report(tokenSettings, usages, "the token has groups, which kubeadm adds by default, but its usages lack 'authentication'").Remedy("add the usage authentication")
	}
	for _, group := range token.Get("groups").Items() {
		name, ok := strings.CutPrefix(group.Str(), "system:bootstrappers:")
		if !ok || len(name) > 256 || strings.Trim(name, expect.LowerAlphanumerics+":-") != "" || strings.TrimRight(name, expect.LowerAlphanumerics) == name {
			p.Report(tokenSettings, group, "%s is not a group for bootstrap tokens", words.Show(group)).
				Remedy("write 'system:bootstrappers:' and then lower-case letters, digits, ':' and '-'")
		}
	}
	if expires := token.Get("expires"); expires.IsSet() && token.Get("ttl").IsSet() {
		p.Report(tokenSettings, expires, "the token has both ttl and expires").Remedy("keep one of them")
	}
}
