package secret_test

import (
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

func TestNames(t *testing.T) {
	for _, name := range []string{"token", "tokne", "Tokn", "tlsBootstrapToken", "certificate_key", "certifcateKey", "client-key-data", "secrte", "AWS_SECRET_ACCESS_KEY"} {
		if !secret.IsName(name) {
			t.Errorf("%s is not taken for a secret", name)
		}
	}
	for _, name := range []string{"", "key", "keyFile", "name", "token-auth-file", "secure-port", "certificatesDir", "certSANs", "secretbox", "resources", "metadata"} {
		if secret.IsName(name) {
			t.Errorf("%s is taken for a secret", name)
		}
	}
}

func TestLines(t *testing.T) {
	hex := strings.Repeat("0a", 32)
	for line, want := range map[string]string{
		"join abcdef.0123456789abcdef.":         "join abcdef.***.",
		"a " + hex + " b":                       "a *** b",
		"k: c2VjcmV0IGlzIHNlY3VyZQ== # note":    "k: ***== # note",
		"https://me:p@ss@host/a?access_token=b": "https://me:***@host/a?access_token=***",
		`{"token": "a b", "ttl": "1h"}`:         `{"token": ***, "ttl": "1h"}`,
		"  secret: a b # note":                  "  secret: *** # note",
		"sha256:" + hex:                         "",
		"apply.imagePullPolicy":                 "",
		"master.productionclusters.example":     "",
		"# the token is in the vault":           "",
		"bootstrapToken: {ttl: 1h}":             "",
		"/etc/kubernetes/manifests/example=1":   "",
	} {
		if want == "" {
			want = line
		}
		if got := secret.NewMasker(&yamldoc.Source{}).Line(line); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhatLiesBelowASecretsNameIsSecret(t *testing.T) {
	source, _ := yamldoc.NewSource([]byte(`
certificateKey: {value: hidden}
token: [{nested: hidden}]
bootstrapToken: {token: hidden, apiServerEndpoint: shown}
bootstrapTokens: [hidden, {ttl: shown}]
staticPodURLHeader: {Authorization: [hidden]}
extraEnvs: [{name: PASSWORD, value: hidden}, {name: HOME, value: shown}]
`))
	for n := range source.Whole().Root.All() {
		if n.IsScalar() && secret.Holds(n) != (n.Text == "hidden") {
			t.Errorf("%s: taken for a secret: %t", n.Path(), secret.Holds(n))
		}
	}
}
