package apiserver

import (
	"slices"
	"strings"
	"time"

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

var authorizationTopic = rule.Topic{
	Title: "Authorization",
	Rules: []*rule.Rule{authorizer, authorizationWebhook, missingAuthorizer},
	Check: forKinds(checkAuthorization, input.AuthorizationKind),
}

const (
	authorizationExample = exampleVersion + "kind: AuthorizationConfiguration\nauthorizers:\n  - type: Node\n    name: node\n"
	rbacExample          = authorizationExample + "  - type: RBAC\n    name: rbac\n"
	webhookExample       = rbacExample + "  - type: Webhook\n    name: policy\n    webhook:\n      subjectAccessReviewVersion: v1\n      failurePolicy: Deny\n" +
		"      connectionInfo:\n        type: KubeConfigFile\n        kubeConfigFile: /etc/kubernetes/policy.conf\n"
)

var authorizer = &rule.Rule{
	ID:       "authorizer",
	Severity: finding.Error,
	Summary:  "The API server refuses the list of authorizers.",
	Detail:   "Each has a known type and a name of its own. Only Webhook may repeat, and any other is named after its type, in lower case.",
	Bad:      authorizationExample + "  - type: RBAC\n    name: roles\n",
	Good:     rbacExample,
}

var authorizationWebhook = &rule.Rule{
	ID:       "authorization-webhook",
	Severity: finding.Error,
	Summary:  "The API server refuses the settings of a webhook authorizer.",
	Detail: "The timeout, the review version, the failure policy and a kubeconfig have no defaults. InClusterConfig passes validation, " +
		"but kube-apiserver then crashes. Match conditions are not compiled.",
	Bad:  webhookExample,
	Good: webhookExample + "      timeout: 3s\n",
}

var missingAuthorizer = &rule.Rule{
	ID:       "missing-authorizer",
	Severity: finding.Error,
	Summary:  "The authorizers lack Node or RBAC.",
	Detail:   "kubeadm grants kubelets and the control plane their rights through these two. Beside a webhook or ABAC, which may grant them too, this is a warning.",
	Bad:      authorizationExample,
	Good:     rbacExample,
}

func checkAuthorization(p *rule.Pass, root *yamldoc.Node) {
	list := root.Get("authorizers")
	complete := expect.Value(p, authorizer, list, "at least one authorizer; kubeadm uses Node and RBAC")
	types, names := expect.Seen{}, expect.Seen{}
	for _, item := range list.Items() {
		mode, name, webhook := item.Get("type"), item.Get("name"), item.Get("webhook")
		switch {
		case !expect.Choice(p, authorizer, mode, catalog.AuthorizationModes.Names(p.Release)...):
			complete = false
		case mode.Str() == "Webhook":
			if expect.Value(p, authorizer, name, "the webhook a name") && expect.Subdomain(p, authorizer, name) {
				names.Once(p, authorizer, name, name.Str())
			}
			if expect.Set(p, authorizationWebhook, webhook, "the webhook's settings") {
				checkWebhook(p, webhook)
			}
		case types.Once(p, authorizer, mode, mode.Str()):
			expect.Without(p, authorizer, webhook, "unless the type is Webhook")
			if fixed := strings.ToLower(mode.Str()); expect.Choice(p, authorizer, name, fixed) {
				names.Once(p, authorizer, name, fixed)
			}
		}
	}
	mayGrant := slices.ContainsFunc(list.Items(), func(item *yamldoc.Node) bool {
		return item.Get("type").Str() == "Webhook" || item.Get("type").Str() == "ABAC"
	})
	for _, mode := range []string{"Node", "RBAC"} {
		if complete && types[mode] == 0 && types["AlwaysAllow"] == 0 {
			p.Report(missingAuthorizer, list, "there is no %s authorizer, which a kubeadm cluster relies on", mode).
				Remedy("add one with 'type: %s' and 'name: %s'", mode, strings.ToLower(mode)).WarnIf(mayGrant)
		}
	}
}

func checkWebhook(p *rule.Pass, webhook *yamldoc.Node) {
	const longest = 30 * time.Second
	r := authorizationWebhook
	if timeout := webhook.Get("timeout"); expect.Set(p, r, timeout, "a timeout of up to 30s") {
		if value, _ := timeout.Duration(); value <= 0 || value > longest {
			p.Report(r, timeout, "%s is out of range", words.Show(timeout)).Remedy("use a duration above zero and up to %s", longest)
		}
	}
	expect.NotNegative(p, r, webhook.Get("authorizedTTL"))
	expect.NotNegative(p, r, webhook.Get("unauthorizedTTL"))
	expect.Choice(p, r, webhook.Get("subjectAccessReviewVersion"), "v1", "v1beta1")
	expect.Choice(p, r, webhook.Get("failurePolicy"), "NoOpinion", "Deny")

	switch kind, file := webhook.At("connectionInfo.type"), webhook.At("connectionInfo.kubeConfigFile"); {
	case kind.Str() == "InClusterConfig":
		p.Report(r, kind, "kube-apiserver crashes on InClusterConfig").Remedy("use KubeConfigFile, with a kubeConfigFile")
	case expect.Choice(p, r, kind, "KubeConfigFile") && expect.Value(p, r, file, "the path of the webhook's kubeconfig"):
		expect.AbsolutePath(p, r, file)
	}

	if review := webhook.Get("conditionsReview"); webhook.Get("subjectAccessReviewVersion").Str() == "v1beta1" {
		expect.Without(p, r, review, "unless subjectAccessReviewVersion is v1")
	} else if review.IsSet() {
		expect.Choice(p, r, review.Get("version"), "v1alpha1")
		expect.Gate(p, review, catalog.APIServer, "ConditionalAuthorization")
	}

	conditions, version := webhook.Get("matchConditions"), webhook.Get("matchConditionSubjectAccessReviewVersion")
	if len(conditions.Items()) > 0 || !version.IsZero() {
		expect.Choice(p, r, version, "v1")
	}
	needFew(p, r, conditions)
	seen := expect.Seen{}
	for _, condition := range conditions.Items() {
		needExpression(p, r, condition.Get("expression"), seen)
	}
}
