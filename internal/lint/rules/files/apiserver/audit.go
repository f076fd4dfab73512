package apiserver

import (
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
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/staging/src/k8s.io/apiserver/pkg/apis/audit/validation/validation.go

var auditTopic = rule.Topic{
	Title: "Audit policy",
	Rules: []*rule.Rule{auditPolicy, auditNeverMatches},
	Check: forKinds(checkAudit, input.AuditPolicyKind),
}

const auditExample = "apiVersion: audit.k8s.io/v1\nkind: Policy\nrules:\n"

var auditPolicy = &rule.Rule{
	ID:       "audit-policy",
	Severity: finding.Error,
	Summary:  "The API server refuses an audit policy.",
	Detail:   "A policy needs at least one rule. Each has a level, and matches either resources or URLs.",
	Bad:      auditExample + "  - level: Metadata\n    resources:\n      - group: apps/v1\n",
	Good:     auditExample + "  - level: Metadata\n    resources:\n      - group: apps\n",
}

var auditNeverMatches = &rule.Rule{
	ID:       "audit-never-matches",
	Severity: finding.Warning,
	Summary:  "An audit rule, or a part of it, matches no request.",
	Detail:   "The first rule that matches decides, so nothing follows one that matches everything. Verbs and resources are in lower case, and '*' is no verb.",
	Bad:      auditExample + "  - level: Metadata\n  - level: None\n    verbs: [watch]\n",
	Good:     auditExample + "  - level: None\n    verbs: [watch]\n  - level: Metadata\n",
}

func checkAudit(p *rule.Pass, root *yamldoc.Node) {
	checkStages(p, root)
	rules := root.Get("rules")
	expect.Value(p, auditPolicy, rules, "at least one rule, such as '- level: Metadata'")
	for _, item := range rules.Items() {
		checkAuditRule(p, item)
	}
	if i := slices.IndexFunc(rules.Items(), matchesEverything); i >= 0 && i+1 < len(rules.Items()) {
		p.Report(auditNeverMatches, rules.Items()[i+1], "the rule on line %d matches every request, so none after it is used", rules.Items()[i].Pos.Line).
			Remedy("move that rule to the end")
	}
}

func matchesEverything(item *yamldoc.Node) bool {
	return item.Get("level").Str() != "" && !slices.ContainsFunc(item.Entries(), func(entry *yamldoc.Node) bool {
		return entry.Name != "level" && !strings.HasPrefix(entry.Name, "omit") && !entry.IsZero()
	})
}

func checkStages(p *rule.Pass, owner *yamldoc.Node) {
	for _, stage := range owner.Get("omitStages").Items() {
		expect.OneOf(p, auditPolicy, stage, "RequestReceived", "ResponseStarted", "ResponseComplete", "Panic")
	}
}

func checkAuditRule(p *rule.Pass, item *yamldoc.Node) {
	expect.Choice(p, auditPolicy, item.Get("level"), "None", "Metadata", "Request", "RequestResponse")
	checkStages(p, item)
	for _, verb := range item.Get("verbs").Items() {
		if verb.Str() == "*" {
			p.Report(auditNeverMatches, verb, "'*' is not a wildcard for verbs").Remedy("leave verbs out to match them all")
		}
		checkLowerCase(p, verb)
	}
	resources, urls := item.Get("resources").Items(), item.Get("nonResourceURLs")
	for _, group := range resources {
		checkAuditGroup(p, group)
	}
	for _, pattern := range urls.Items() {
		if text := strings.TrimSuffix(pattern.Str(), "*"); pattern.Str() != "*" && (!strings.HasPrefix(text, "/") || strings.Contains(text, "*")) {
			p.Report(auditPolicy, pattern, "%s is not a URL pattern", words.Show(pattern)).Remedy("begin it with '/', and use '*' only at its end")
		}
	}
	if len(urls.Items()) > 0 && len(resources)+len(item.Get("namespaces").Items()) > 0 {
		p.Report(auditPolicy, urls, "a rule cannot match both URLs and resources or namespaces").Remedy("split it into two rules")
	}
}

func checkAuditGroup(p *rule.Pass, item *yamldoc.Node) {
	switch group := item.Get("group"); {
	case group.Str() == "" || expect.IsSubdomain(group.Str()) || group.Str() == "*" && catalog.AuditGroupWildcard.In(p.Release):
	case group.Str() == "*":
		p.Report(auditPolicy, group, "'*' for every group needs %s or later", catalog.AuditGroupWildcard.Since).Remedy("name each group, or leave resources out")
	default:
		p.Report(auditPolicy, group, "%s is not an API group", words.Show(group)).Remedy("give the group in lower case and with no version, or '' for the core group")
	}
	if len(item.Get("resourceNames").Items()) > 0 {
		expect.Value(p, auditPolicy, item.Get("resources"), "the resources that resourceNames are the names of")
	}
	for _, resource := range item.Get("resources").Items() {
		checkLowerCase(p, resource)
	}
}

func checkLowerCase(p *rule.Pass, n *yamldoc.Node) {
	if strings.ToLower(n.Str()) != n.Str() {
		p.Report(auditNeverMatches, n, "%s has a capital letter, so no request matches it", words.Show(n)).Remedy("write verbs and the plurals of resources in lower case")
	}
}
