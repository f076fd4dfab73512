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

func maskedLine(line string) string {
	masked, _ := secret.NewMasker(&yamldoc.Source{Text: line}).Line(1, 1)
	return masked
}

func TestLines(t *testing.T) {
	hex := strings.Repeat("0a", 32)
	for line, want := range map[string]string{
		"join abcdef.0123456789abcdef.":               "join abcdef.***.",
		"a " + hex + " b":                             "a *** b",
		"k: c2VjcmV0IGlzIHNlY3VyZQ== # note":          "k: ***== # note",
		"https://me:p@ss@host/a?access_token=b":       "https://***@host/a?access_token=***",
		`{"token": "a b", "ttl": "1h"}`:               `{"token": ***, "ttl": "1h"}`,
		"  secret: a b # note":                        "  secret: *** # note",
		"'me:pass/word@registry.example/k8s'":         "'***@registry.example/k8s'",
		"--proxy=t0ken@proxy:3128, or":                "--proxy=***@proxy:3128, or",
		`{"a":"me@corp.example:pw@proxy"}`:            `{"a":"***@proxy"}`,
		"http://a:b@one,https://c@two":                "http://***@one,https://***@two",
		"- x BToken=true, A_TOKEN='pw' --password=pw": "- x BToken=true, A_TOKEN=*** --password=***",
		"me:pw@host/pause@sha256:0a":                  "***@host/pause@sha256:0a",
		"host:5000/pause:3.10@sha256:0a":              "",
		"https://host:443/a@b.example":                "",
		"/home/me@corp.example/a":                     "",
		"prod@eu.yaml:3:1: error":                     "",
		"kubernetes-admin@kubernetes":                 "",
		"config.yaml.1.2030-01-02@15:04:05~":          "",
		"export DB_PASS=a b":                          "export DB_PASS=***",
		`Environment="a=b" c=d`:                       `Environment="a=***`,
		`KUBE_LOG="--v=2"`:                            "",
		"sha256:" + hex:                               "",
		"apply.imagePullPolicy":                       "",
		"master.productionclusters.example":           "",
		"# the token is in the vault":                 "",
		"bootstrapToken: {ttl: 1h}":                   "",
		"/etc/kubernetes/manifests/example=1":         "",
	} {
		if want == "" {
			want = line
		}
		if got := maskedLine(line); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSecretsAreKnownByTheirPlace(t *testing.T) {
	source, _ := yamldoc.NewSource([]byte(`
certificateKey: {value: hidden}
token: [{nested: hidden}]
bootstrapToken: {token: hidden, apiServerEndpoint: shown}
bootstrapTokens: [hidden, {ttl: shown}]
staticPodURLHeader: {Authorization: [hidden]}
extraEnvs: [{name: PASSWORD, value: hidden}, {name: HOME, value: hidden}, {name: A, valueFrom: {fieldRef: {fieldPath: shown}}}]
labels: {env: shown}
pluginConfig: [{name: shown, args: {a: shown}}]
`))
	for n := range source.Whole().Root.All() {
		if n.IsScalar() && secret.Holds(n) != (n.Text == "hidden") {
			t.Errorf("%s: taken for a secret: %t", n.Path(), secret.Holds(n))
		}
	}
}

func TestALineOfUnknownMeaningKeepsOnlyHarmlessWords(t *testing.T) {
	for line, want := range map[string]string{
		"  - joinWith: Hunter2Zebra: a":                 "  - joinWith: ***: a",
		`{"clusterName": "Hunter2Zebra", "networking":`: `{"clusterName": "***", "networking":`,
		"podSubnet: 10.244.0.0/16 {{ cluster_name }}":   "podSubnet: 10.244.0.0/16 {{ cluster_name }}",
	} {
		if got := secret.Obscure(line); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
