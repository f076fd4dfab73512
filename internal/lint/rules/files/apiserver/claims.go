package apiserver

import (
	"strings"

	"unicode"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/apiserver/pkg/apis/apiserver/validation/validation.go

var jwtClaims = &rule.Rule{
	ID:       "jwt-claims",
	Severity: finding.Error,
	Summary:  "The API server refuses a claim mapping or a validation rule of a JWT authenticator.",
	Detail: "A mapping has either a claim with a prefix, which may be '', or an expression. A user name from `claims.email` needs a check of " +
		"`claims.email_verified`. The expressions themselves are not compiled.",
	Bad:  issuerExample + "      audiences: [kubectl]\n" + usernameExample,
	Good: issuerExample + "      audiences: [kubectl]\n" + usernameExample + prefixExample,
}

func checkClaims(p *rule.Pass, jwt *yamldoc.Node) {
	mappings := jwt.Get("claimMappings")
	checkPrefix(p, expect.One(p, jwtClaims, mappings.Get("username"), "claim", "expression"))
	checkPrefix(p, expect.AtMostOne(p, jwtClaims, mappings.Get("groups"), "claim", "expression"))
	expect.AtMostOne(p, jwtClaims, mappings.Get("uid"), "claim", "expression")

	keys := expect.Seen{}
	for _, extra := range mappings.Get("extra").Items() {
		checkExtraKey(p, extra.Get("key"), keys)
		needExpression(p, jwtClaims, extra.Get("valueExpression"), nil)
	}
	checkClaimRules(p, jwt.Get("claimValidationRules"))
	expressions := expect.Seen{}
	for _, item := range jwt.Get("userValidationRules").Items() {
		needExpression(p, jwtClaims, item.Get("expression"), expressions)
	}
	checkEmail(p, jwt)
}

// checkPrefix takes the claim or the expression of a mapping, or nil.
func checkPrefix(p *rule.Pass, source *yamldoc.Node) {
	switch {
	case source == nil:
	case source.Name == "claim":
		expect.Set(p, jwtClaims, source.Parent.Get("prefix"), "a prefix for the claim, or '' for none")
	default:
		expect.Without(p, jwtClaims, source.Parent.Get("prefix"), "beside an expression")
	}
}

func checkExtraKey(p *rule.Pass, key *yamldoc.Node, seen expect.Seen) {
	const pathCharacters = "abcdefghijklmnopqrstuvwxyz0123456789/-._~%!$&'()*+,;=:"
	domain, rest, _ := strings.Cut(key.Str(), "/")
	switch {
	case !expect.IsSubdomain(domain) || !expect.IsWord(rest, pathCharacters, ""):
		p.Report(jwtClaims, key, "%s is not a key for extra data", words.Show(key)).Remedy("write a domain and a path in lower case, such as example.com/team")
	case catalog.ReservedExtraKeys.In(p.Release) && (strings.HasSuffix("."+domain, ".k8s.io") || strings.HasSuffix("."+domain, ".kubernetes.io")):
		p.Report(jwtClaims, key, "the domain of %s is reserved for Kubernetes", words.Show(key)).Remedy("use a domain of your own")
	default:
		seen.Once(p, jwtClaims, key, key.Str())
	}
}

func checkClaimRules(p *rule.Pass, rules *yamldoc.Node) {
	claims, expressions := expect.Seen{}, expect.Seen{}
	for _, item := range rules.Items() {
		source := expect.One(p, jwtClaims, item, "claim", "expression")
		if source == nil {
			continue
		}
		seen, unwanted := claims, item.Get("message")
		if source.Name == "expression" {
			seen, unwanted = expressions, item.Get("requiredValue")
		}
		seen.Once(p, jwtClaims, source, source.Str())
		if !unwanted.IsZero() {
			expect.Without(p, jwtClaims, unwanted, "beside "+source.Name)
		}
	}
}

func checkEmail(p *rule.Pass, jwt *yamldoc.Node) {
	username, extras, rules := jwt.At("claimMappings.username.expression"), jwt.At("claimMappings.extra"), jwt.Get("claimValidationRules")
	if !selectsClaim(username.Str(), "email") {
		return
	}
	for _, place := range []*yamldoc.Node{username, extras, rules} {
		for n := range place.All() {
			if n.Broken || strings.HasSuffix(n.Name, "xpression") && selectsClaim(n.Str(), "email_verified") {
				return
			}
		}
	}
	p.Report(jwtClaims, username, "the user name comes from claims.email, and no expression looks at claims.email_verified").
		Remedy("add a claim validation rule with the expression 'claims.?email_verified.orValue(true) == true'")
}

// selectsClaim looks for claims.name or claims.?name outside the expression's strings.
func selectsClaim(expression, name string) bool {
	if !strings.Contains(expression, name) {
		return false
	}
	var code strings.Builder
	var quote rune
	for _, r := range strings.NewReplacer(`\\`, "", `\"`, "", `\'`, "", ".?", ".").Replace(expression) {
		switch {
		case r == quote:
			quote = 0
		case quote != 0:
		case r == '"' || r == '\'':
			quote = r
		case r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
			code.WriteRune(r)
		default:
			code.WriteString(" " + string(r) + " ")
		}
	}
	return strings.Contains(" "+strings.Join(strings.Fields(code.String()), " ")+" ", " claims . "+name+" ")
}
