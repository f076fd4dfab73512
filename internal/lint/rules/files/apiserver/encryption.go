package apiserver

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/apiserver/pkg/apis/apiserver/validation/validation_encryption.go

var encryptionTopic = rule.Topic{
	Title: "Encryption at rest",
	Rules: []*rule.Rule{encryptionResource, encryptionProvider, encryptionKey, identityFirst},
	Check: forKinds(checkEncryption, input.EncryptionKind, input.OldEncryptionKind),
}

const (
	encryptionExample = exampleVersion + "kind: EncryptionConfiguration\nresources:\n"
	secretsExample    = encryptionExample + "  - resources: [secrets]\n    providers:\n"
	identityExample   = "      - identity: {}\n"
	keysExample       = "      - aescbc:\n          keys:\n            - name: key1\n              secret: "
	aesExample        = keysExample + "bm90LWEtcmVhbC1rZXktMQ==\n"
)

var encryptionResource = &rule.Rule{
	ID:       "encryption-resource",
	Severity: finding.Error,
	Summary:  "The API server refuses a list of resources to encrypt.",
	Detail:   "Names are `resource` or `resource.group` in lower case. A wildcard may not cover another name of its list or of a later one.",
	Bad:      encryptionExample + "  - resources: ['*.*', secrets]\n    providers:\n" + aesExample,
	Good:     encryptionExample + "  - resources: ['*.*']\n    providers:\n" + aesExample,
}

var identityFirst = &rule.Rule{
	ID:       "identity-first",
	Severity: finding.Warning,
	Summary:  "The identity provider comes before one that encrypts.",
	Detail:   "Only the first provider writes, so data is stored unencrypted. That is right only while encryption is being rolled out or turned off.",
	Bad:      secretsExample + identityExample + aesExample,
	Good:     secretsExample + aesExample + identityExample,
}

func checkEncryption(p *rule.Pass, root *yamldoc.Node) {
	expect.Value(p, encryptionResource, root.Get("resources"), "at least one item with resources and providers")
	wildcards, kmsNames := map[string]*yamldoc.Node{}, expect.Seen{}
	for _, item := range root.Get("resources").Items() {
		checkResources(p, item.Get("resources"), wildcards)
		providers := item.Get("providers")
		expect.Value(p, encryptionProvider, providers, "at least one provider")
		for _, provider := range providers.Items() {
			checkProvider(p, provider, kmsNames)
		}
		if all := providers.Items(); len(all) > 1 && all[0].Get("identity").IsSet() {
			p.Report(identityFirst, all[0], "identity comes first, so these resources are written unencrypted").Remedy("move it to the end")
		}
	}
}

// checkResources checks one list. wildcards holds, by group, those of the lists before it, and gains this list's.
func checkResources(p *rule.Pass, list *yamldoc.Node, wildcards map[string]*yamldoc.Node) {
	expect.Value(p, encryptionResource, list, "at least one resource, such as secrets")
	for _, n := range list.Items() {
		if fault, remedy := resourceFault(n.Str()); fault != "" {
			p.Report(encryptionResource, n, "%s %s", words.Show(n), fault).Remedy("%s", remedy).Break()
		} else if group, ok := strings.CutPrefix(n.Str(), "*."); ok && wildcards[group] == nil {
			wildcards[group] = n
		}
	}
	seen := expect.Seen{}
	for _, n := range list.Items() {
		resource, group, _ := strings.Cut(n.Str(), ".")
		if !seen.Once(p, encryptionResource, n, strings.TrimSuffix(resource+"."+group, ".")) {
			continue
		}
		for _, wildcard := range []*yamldoc.Node{wildcards["*"], wildcards[group]} {
			if wildcard != nil && wildcard != n {
				p.Report(encryptionResource, n, "%s on line %d already covers %s", words.Show(wildcard), wildcard.Pos.Line, words.Show(n)).
					Remedy("remove it, or give it an item of its own above the wildcard's").Break()
			}
		}
	}
}

func resourceFault(name string) (fault, remedy string) {
	resource, group, _ := strings.Cut(name, ".")
	switch {
	case strings.ToLower(name) != name:
		return "has a capital letter", "write the resource's plural in lower case"
	case name == "*":
		return "names no group", "write '*.' for the core group, or '*.*' for all"
	case name == "apiserveripinfo" || name == "serviceipallocations" || name == "servicenodeportallocations":
		return "is internal and cannot be encrypted", "remove it"
	case group == "events.k8s.io":
		return "is stored in the core group", "write 'events'"
	case group == "extensions":
		return "is in a group that no longer exists", "use the resource's present group"
	case group == "*" && resource != "*":
		return "names one resource of every group, which the API server does not allow", "name the group in place of the '*'"
	}
	return "", ""
}
