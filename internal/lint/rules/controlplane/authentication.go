package controlplane

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/kubeapiserver/options/authentication.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/controlplane/apiserver/options/options.go

func (c command) authentication() {
	c.needsGate("authentication-config", "StructuredAuthenticationConfiguration")
	c.oidc()
	c.issuers()
	c.tokenSigning()
	c.tokenKeys()
	if c.filled("authentication-token-webhook-config-file") != nil {
		c.choice("authentication-token-webhook-version", "v1", "v1beta1")
	}
}

const discoveryPath = "/.well-known/openid-configuration"

func (c command) oidc() {
	i := slices.IndexFunc(c.Args, func(arg model.Arg) bool { return strings.HasPrefix(arg.Flag(), "oidc-") && !arg.ValueNode.Broken })
	if i < 0 {
		return
	}
	first := c.Args[i]
	if c.filled("authentication-config") != nil {
		c.conflict(first.Flag(), "authentication-config").Remedy("move the OIDC settings into that file's jwt list")
		return
	}
	// Even a flag with an empty value turns OIDC on.
	if !c.Value("authentication-config").Broken {
		c.needs(first.ValueNode, "OIDC", "oidc-issuer-url")
		c.needs(first.ValueNode, "OIDC", "oidc-client-id")
	}
	if n := c.filled("oidc-issuer-url"); n != nil {
		if issuer, err := url.Parse(n.Str()); err != nil || issuer.Scheme != "https" {
			c.Report(flagValue, n, "the OIDC issuer %s is not an https URL", words.Show(n)).Remedy("serve the issuer over TLS, and begin its URL with https://")
		} else if issuer.User != nil || issuer.RawQuery != "" || issuer.Fragment != "" {
			c.Report(flagValue, n, "the OIDC issuer's URL has a user, a query or a fragment").Remedy("write only the scheme, the host and the path")
		} else if strings.HasSuffix(issuer.Path, discoveryPath) {
			c.Report(flagValue, n, "this is the issuer's discovery document, so no token will match it").Remedy("remove %s", discoveryPath)
		}
	}
	if n := c.Given("oidc-username-claim"); n != nil && n.IsZero() {
		c.Report(flagValue, n, "'oidc-username-claim' is empty, so no claim gives the user's name").Remedy("name a claim, or remove the argument to use 'sub'")
	}
	for _, arg := range c.Args.All("oidc-required-claim") {
		if claim, _, _ := strings.Cut(arg.Value, "="); strings.TrimSpace(claim) == "" {
			c.Report(flagValue, arg.ValueNode, "the required claim has no name").Remedy("write claim=value")
		}
	}
	c.eachOf("oidc-signing-algs", "RS256", "RS384", "RS512", "ES256", "ES384", "ES512", "PS256", "PS384", "PS512")
}

func (c command) issuers() {
	seen := map[string]bool{}
	for _, arg := range c.Args.All("service-account-issuer") {
		switch _, err := url.Parse(arg.Value); {
		case arg.Entry == nil:
		case arg.Value == "":
			c.Report(flagValue, arg.ValueNode, "the service account issuer is empty").Remedy("name one, or remove the argument to use kubeadm's")
		case err != nil && strings.Contains(arg.Value, ":"):
			c.Report(flagValue, arg.ValueNode, "the issuer %s has a colon, but is not a URL", words.Quote(arg.Value)).Remedy("write https://host/path")
		case seen[arg.Value]:
			c.Report(flagValue, arg.ValueNode, "the issuer %s is given twice", words.Quote(arg.Value)).Remedy("keep one of them")
		}
		seen[arg.Value] = true
	}
	if n := c.filled("service-account-jwks-uri"); n != nil {
		if keys, err := url.Parse(n.Str()); err != nil || keys.Scheme != "https" {
			c.Report(flagValue, n, "%s is not an https URL", words.Show(n)).Remedy("begin it with https://")
		}
	}
}

func (c command) tokenSigning() {
	const expiration, keyFile, endpointFlag = "service-account-max-token-expiration", "service-account-signing-key-file", "service-account-signing-endpoint"
	if c.Given(expiration) != nil {
		if seconds, _ := c.number(expiration); seconds != 0 {
			c.within(limit{expiration, 3600, 1 << 32})
		}
	}
	endpoint := c.filled(endpointFlag)
	if endpoint == nil {
		if n := c.Given(keyFile); n != nil && n.IsZero() && c.lacks(endpointFlag) {
			c.Report(flagValue, n, "the API server has no key to sign tokens with").Remedy("name a key, or remove the argument to use kubeadm's")
		}
		return
	}
	c.needsGate(endpointFlag, "ExternalServiceAccountTokenSigner")
	// An empty argument clears the signing key, but counts as one more public key.
	if c.text(keyFile) != "" {
		c.conflict(endpointFlag, keyFile).Remedy("remove kubeadm's two service account key flags with a patch")
	} else {
		c.conflict(endpointFlag, "service-account-key-file").Unless(c.Patched()).Remedy("remove 'service-account-key-file' with a patch")
	}
	name, abstract := strings.CutPrefix(endpoint.Str(), "@")
	wellFormed := catalog.SigningEndpointTakesAnyPath.In(c.Release) || strings.HasPrefix(name, "/") && !strings.Contains(name, " ")
	if abstract {
		wellFormed = expect.IsWord(name, expect.Alphanumerics+"_-", ".") && !strings.Contains(name, "..")
	}
	if !wellFormed {
		c.Report(flagValue, endpoint, "%s does not name a socket", words.Show(endpoint)).Remedy("write an absolute path, or '@' and a name, with no scheme")
	}
}

// tokenKeys warns where the keys that verify tokens are replaced, and the one that signs them is still kubeadm's.
func (c command) tokenKeys() {
	const keys = "service-account-key-file"
	n := c.filled(keys)
	if n == nil || c.firstGiven("service-account-signing-key-file", "service-account-signing-endpoint") != nil {
		return
	}
	mayBeOwn := func(arg model.Arg) bool { return arg.Node().Broken || strings.HasPrefix(path.Base(arg.Value), "sa.") }
	if !slices.ContainsFunc(c.Args.All(keys), mayBeOwn) {
		c.Report(replacedDefault, n, "this replaces kubeadm's sa.pub, so the API server may refuse the tokens that it signs").
			Remedy("give sa.pub too, as another argument or inside this file")
	}
}
