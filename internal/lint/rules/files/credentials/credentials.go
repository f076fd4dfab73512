// Package credentials checks the kubelet's CredentialProviderConfig.
package credentials

import (
	"net/url"
	"slices"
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
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/credentialprovider/plugin/config.go

// Topic is the rules of the kubelet's file of image credential providers.
var Topic = rule.Topic{Title: "Image credential providers", Rules: []*rule.Rule{provider}, Check: check}

const (
	requestGroup = "credentialprovider.kubelet.k8s.io"
	example      = "apiVersion: kubelet.config.k8s.io/v1\nkind: CredentialProviderConfig\nproviders:\n  - name: ecr-credential-provider\n" +
		"    apiVersion: " + requestGroup + "/v1\n    matchImages: ['*.dkr.ecr.*.amazonaws.com']\n"
)

var provider = &rule.Rule{
	ID:       "credential-provider",
	Severity: finding.Error,
	Summary:  "The kubelet refuses an image credential provider.",
	Detail:   "Each needs the name of its program, an API version, image patterns and a cache duration. Otherwise the kubelet does not start.",
	Bad:      example,
	Good:     example + "    defaultCacheDuration: 12h\n",
}

func check(p *rule.Pass) {
	for _, d := range p.OfKind(input.CredentialProviderKind) {
		expect.Value(p, provider, d.Get("providers"), "at least one provider")
		names := expect.Seen{}
		for _, item := range d.Get("providers").Items() {
			checkName(p, item.Get("name"), names)
			checkImages(p, item.Get("matchImages"))
			expect.Choice(p, provider, item.Get("apiVersion"), requestGroup+"/v1", requestGroup+"/v1beta1", requestGroup+"/v1alpha1")
			expect.Set(p, provider, item.Get("defaultCacheDuration"), "a duration, such as 12h")
			expect.NotNegative(p, provider, item.Get("defaultCacheDuration"))
			checkToken(p, item.Get("tokenAttributes"), item.Get("apiVersion"))
		}
	}
}

func checkName(p *rule.Pass, name *yamldoc.Node, seen expect.Seen) {
	switch {
	case !expect.Value(p, provider, name, "the name of the provider's program"):
	case strings.ContainsAny(name.Str(), "/ ") || name.Str() == "." || name.Str() == "..":
		p.Report(provider, name, "%s is not the name of a program", words.Show(name)).Remedy("give the file's name, with no directory and no arguments")
	default:
		seen.Once(p, provider, name, name.Str())
	}
}

func checkImages(p *rule.Pass, patterns *yamldoc.Node) {
	expect.Value(p, provider, patterns, "at least one pattern of images")
	for _, pattern := range patterns.Items() {
		if _, err := url.Parse("https://" + pattern.Str()); err != nil {
			p.Report(provider, pattern, "%s is not a pattern of images", words.Show(pattern)).Remedy("write host[:port][/path], with '*' only in the host")
		}
	}
}

func checkToken(p *rule.Pass, token, version *yamldoc.Node) {
	if version.Str() != "" && version.Str() != requestGroup+"/v1" {
		expect.Without(p, provider, token, "unless the provider speaks v1")
	}
	if !token.IsSet() || token.Broken {
		return
	}
	expect.Gate(p, token, catalog.Kubelet, "KubeletServiceAccountTokenForCredentialProviders")
	expect.Value(p, provider, token.Get("serviceAccountTokenAudience"), "the audience of the token")
	if catalog.TokenCacheTypeIsRequired.In(p.Release) {
		expect.Choice(p, provider, token.Get("cacheType"), "ServiceAccount", "Token")
	}
	required, optional := token.Get("requiredServiceAccountAnnotationKeys"), token.Get("optionalServiceAccountAnnotationKeys")
	if account := token.Get("requireServiceAccount"); expect.Set(p, provider, account, "true or false") && account.IsFalse() && !required.IsZero() {
		expect.Without(p, provider, required, "while requireServiceAccount is false")
	}
	seen := expect.Seen{}
	for _, key := range slices.Concat(required.Items(), optional.Items()) {
		if expect.LabelKey(p, provider, key, "annotation", strings.ToLower(key.Str())) {
			seen.Once(p, provider, key, key.Str())
		}
	}
}
