// Package apiserver checks the files that the API server's flags name, but for admission.
package apiserver

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Topics lists the package's topics in the order in which they run.
var Topics = []rule.Topic{auditTopic, encryptionTopic, authenticationTopic, authorizationTopic, connectionTopic}

const exampleVersion = "apiVersion: apiserver.config.k8s.io/v1\n"

// forKinds makes a topic's check from that of one document's top.
func forKinds(check func(*rule.Pass, *yamldoc.Node), kinds ...string) func(*rule.Pass) {
	return func(p *rule.Pass) {
		for _, kind := range kinds {
			for _, d := range p.OfKind(kind) {
				check(p, d.Root)
			}
		}
	}
}

// needFew expects a list to be no longer than the API server allows for those that hold CEL.
func needFew(p *rule.Pass, r *rule.Rule, list *yamldoc.Node) {
	const most = 64
	if count := len(list.Items()); count > most {
		p.Report(r, list, "%s has %d items", list.Name, count).Remedy("keep %d at most", most)
	}
}

// needExpression expects a CEL expression to be there, and to be new. It is not compiled.
func needExpression(p *rule.Pass, r *rule.Rule, n *yamldoc.Node, seen expect.Seen) {
	if strings.TrimSpace(n.Str()) == "" {
		expect.Missing(p, r, n, "a CEL expression")
	} else if seen != nil {
		seen.Once(p, r, n, n.Str())
	}
}
