package apiserver

import (
	"encoding/base64"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/apiserver/pkg/apis/apiserver/validation/validation_encryption.go

var encryptionProvider = &rule.Rule{
	ID:       "encryption-provider",
	Severity: finding.Error,
	Summary:  "The API server refuses an encryption provider.",
	Detail:   "Each item of providers is one provider, and `identity` needs its `{}`. A KMS provider needs a name of its own and a unix:// endpoint.",
	Bad:      secretsExample + aesExample + "      - identity:\n",
	Good:     secretsExample + aesExample + identityExample,
}

var encryptionKey = &rule.Rule{
	ID:       "encryption-key",
	Severity: finding.Error,
	Summary:  "An encryption key has no name, is not base64, or has the wrong length.",
	Detail:   "AES takes 16, 24 or 32 bytes, and secretbox 32. Make a key with `head -c 32 /dev/urandom | base64`.",
	Bad:      secretsExample + keysExample + "dG9vLXNob3J0\n",
	Good:     secretsExample + aesExample,
}

func checkProvider(p *rule.Pass, provider *yamldoc.Node, kmsNames expect.Seen) {
	if identity := provider.Get("identity"); identity.Kind == yamldoc.Null && len(provider.Entries()) == 1 {
		p.ReportKey(encryptionProvider, identity, "identity has no value, so the API server finds no provider in this item").Remedy("write 'identity: {}'")
		return
	}
	switch chosen := expect.One(p, encryptionProvider, provider, "aescbc", "aesgcm", "secretbox", "kms", "identity"); {
	case chosen == nil || chosen.Name == "identity":
	case chosen.Name == "kms":
		checkKMS(p, chosen, kmsNames)
	case chosen.Name == "secretbox":
		checkKeys(p, chosen, "32")
	default:
		checkKeys(p, chosen, "16", "24", "32")
	}
}

func checkKeys(p *rule.Pass, provider *yamldoc.Node, sizes ...string) {
	const howToMake = "'head -c 32 /dev/urandom | base64'"
	expect.Value(p, encryptionKey, provider.Get("keys"), "at least one key with a name and a secret")
	for _, key := range provider.Get("keys").Items() {
		expect.Value(p, encryptionKey, key.Get("name"), "the key a name")
		text := key.Get("secret")
		if !expect.Value(p, encryptionKey, text, "a key, as from "+howToMake) {
			continue
		}
		if decoded, err := base64.StdEncoding.DecodeString(text.Str()); err != nil {
			p.Report(encryptionKey, text, "the key is not base64").Remedy("encode it with b64encode, or make one with " + howToMake)
		} else if !slices.Contains(sizes, strconv.Itoa(len(decoded))) {
			p.Report(encryptionKey, text, "the key has %d bytes, and %s takes %s", len(decoded), provider.Name, words.Or(sizes)).
				Remedy("check that it was encoded once and with no line break, or make one with " + howToMake)
		}
	}
}

func checkKMS(p *rule.Pass, kms *yamldoc.Node, names expect.Seen) {
	name, version, cache, endpoint := kms.Get("name"), kms.Get("apiVersion"), kms.Get("cachesize"), kms.Get("endpoint")
	hasName := expect.Value(p, encryptionProvider, name, "the provider a name")
	switch {
	case !expect.OneOf(p, encryptionProvider, version, "", "v1", "v2"):
	case version.Str() == "v2":
		expect.Without(p, encryptionProvider, cache, "for KMS v2")
		if strings.Contains(name.Str(), ":") {
			p.Report(encryptionProvider, name, "the name of a KMS v2 provider cannot hold ':'").Remedy("rename it")
		} else if hasName {
			names.Once(p, encryptionProvider, name, name.Str())
		}
	default:
		// A name may repeat in v1, though not later in v2.
		names[name.Str()] = name.Pos.Line
		expect.GateFor(p, version, "KMS v1", catalog.APIServer, "KMSv1")
		if cache.IsSet() {
			expect.Value(p, encryptionProvider, cache, "a size above 0, or -1 for no cache")
		}
	}
	if timeout, ok := kms.Get("timeout").Duration(); ok && timeout <= 0 {
		p.Report(encryptionProvider, kms.Get("timeout"), "the KMS provider's timeout is not above zero").Remedy("use a duration above zero, such as 3s")
	}
	if expect.Value(p, encryptionProvider, endpoint, "the plugin's socket, such as unix:///run/kms.sock") {
		if address, err := url.Parse(endpoint.Str()); err != nil || address.Scheme != "unix" {
			p.Report(encryptionProvider, endpoint, "%s is not the URL of a socket", words.Show(endpoint)).Remedy("write unix:// and then the socket's path")
		}
	}
}
