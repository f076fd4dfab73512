package apiserver

import (
	"crypto/x509"
	"encoding/pem"
	"net/url"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/apiserver/pkg/apis/apiserver/validation/validation.go

var authenticationTopic = rule.Topic{
	Title: "Authentication",
	Rules: []*rule.Rule{jwtIssuer, jwtClaims, anonymousAuth},
	Check: forKinds(checkAuthentication, input.AuthenticationKind),
}

const (
	authenticationExample = exampleVersion + "kind: AuthenticationConfiguration\n"
	issuerExample         = authenticationExample + "jwt:\n  - issuer:\n      url: https://login.example.com\n"
	usernameExample       = "    claimMappings:\n      username:\n        claim: sub\n"
	prefixExample         = "        prefix: 'oidc:'\n"
)

var jwtIssuer = &rule.Rule{
	ID:       "jwt-issuer",
	Severity: finding.Error,
	Summary:  "The API server refuses the issuer of a JWT authenticator.",
	Detail:   "Each needs a plain https URL of its own and an audience. Several audiences need `audienceMatchPolicy: MatchAny`, and certificateAuthority holds PEM, not a path.",
	Bad:      issuerExample + "      audiences: [kubectl, dashboard]\n" + usernameExample + prefixExample,
	Good:     issuerExample + "      audiences: [kubectl, dashboard]\n      audienceMatchPolicy: MatchAny\n" + usernameExample + prefixExample,
}

var anonymousAuth = &rule.Rule{
	ID:       "anonymous-conditions",
	Severity: finding.Error,
	Summary:  "Anonymous access has conditions but is not enabled.",
	Detail:   "The conditions list the paths that need no credentials, so they take `enabled: true`.",
	Bad:      authenticationExample + "anonymous:\n  conditions:\n    - path: /livez\n",
	Good:     authenticationExample + "anonymous:\n  enabled: true\n  conditions:\n    - path: /livez\n",
}

func checkAuthentication(p *rule.Pass, root *yamldoc.Node) {
	needFew(p, jwtIssuer, root.Get("jwt"))
	issuers, discoveries := expect.Seen{}, expect.Seen{}
	for _, jwt := range root.Get("jwt").Items() {
		checkIssuer(p, jwt.Get("issuer"), issuers, discoveries)
		checkClaims(p, jwt)
	}
	anonymous := root.Get("anonymous")
	expect.Gate(p, anonymous, catalog.APIServer, "AnonymousAuthConfigurableEndpoints")
	if conditions := anonymous.Get("conditions"); anonymous.Get("enabled").IsZero() && !conditions.IsZero() {
		p.Report(anonymousAuth, conditions, "conditions are set, but anonymous access is not enabled").Remedy("set 'enabled: true', or remove the conditions")
	}
}

func checkIssuer(p *rule.Pass, issuer *yamldoc.Node, issuers, discoveries expect.Seen) {
	address, discovery := issuer.Get("url"), issuer.Get("discoveryURL")
	if expect.Value(p, jwtIssuer, address, "the issuer's https URL") && needPlainURL(p, address) {
		issuers.Once(p, jwtIssuer, address, address.Str())
	}
	if discovery.Str() != "" && needPlainURL(p, discovery) && discoveries.Once(p, jwtIssuer, discovery, discovery.Str()) &&
		strings.TrimRight(discovery.Str(), "/") == strings.TrimRight(address.Str(), "/") {
		p.Report(jwtIssuer, discovery, "discoveryURL is the issuer's url").Remedy("remove it, or give the whole URL of the discovery document")
	}
	checkAudiences(p, issuer.Get("audiences"), issuer.Get("audienceMatchPolicy"))
	if ca := issuer.Get("certificateAuthority"); ca.Str() != "" && !holdsCertificates(ca.Str()) {
		p.Report(jwtIssuer, ca, "this is not a PEM certificate").
			Remedy("give the certificate's text after '|', not a path or base64, and check its indentation").HideWords()
	}
	expect.OneOf(p, jwtIssuer, issuer.Get("egressSelectorType"), "", "controlplane", "cluster")
}

func needPlainURL(p *rule.Pass, n *yamldoc.Node) bool {
	address, err := url.Parse(n.Str())
	switch {
	case err != nil || address.Scheme != "https":
		p.Report(jwtIssuer, n, "%s is not an https URL", words.Show(n)).Remedy("begin it with https://")
	case address.User != nil || address.RawQuery != "" || address.Fragment != "":
		p.Report(jwtIssuer, n, "the URL has a user, a query or a fragment").Remedy("keep only the host and the path")
	default:
		return true
	}
	return false
}

func checkAudiences(p *rule.Pass, audiences, policy *yamldoc.Node) {
	expect.Value(p, jwtIssuer, audiences, "at least one audience, which is usually the client ID")
	seen := expect.Seen{}
	for _, audience := range audiences.Items() {
		if expect.Value(p, jwtIssuer, audience, "the audience, or remove the item") {
			seen.Once(p, jwtIssuer, audience, audience.Str())
		}
	}
	if expect.OneOf(p, jwtIssuer, policy, "", "MatchAny") && len(audiences.Items()) > 1 {
		expect.Value(p, jwtIssuer, policy, "MatchAny, as there are several audiences")
	}
}

// holdsCertificates reports whether PEM text has a certificate, and none that is damaged.
func holdsCertificates(text string) bool {
	found := false
	for block, rest := pem.Decode([]byte(text)); block != nil; block, rest = pem.Decode(rest) {
		if block.Type == "CERTIFICATE" && len(block.Headers) == 0 {
			if _, err := x509.ParseCertificate(block.Bytes); err != nil {
				return false
			}
			found = true
		}
	}
	return found
}
