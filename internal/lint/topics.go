package lint

import (
	"fmt"
	"slices"
	"sync"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/consistency"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/controlplane"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/files"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/flags"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/kubeadm"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/kubelet"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/proxy"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rules/structure"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Topics returns every topic in the order in which it runs.
// A topic may mark a node broken for the later ones, so the most basic faults come first.
var Topics = sync.OnceValue(func() []rule.Topic {
	return slices.Concat(
		textTopics(),
		controlplane.Topics,
		kubelet.Topics,
		proxy.Topics,
		consistency.Topics,
		files.Topics,
		structure.LateTopics,
		[]rule.Topic{{Title: "Ignore comments", Rules: []*rule.Rule{ignoreComment}}},
	)
})

// textTopics judge what is written. The others judge what will run, and so see the patches where those are known.
func textTopics() []rule.Topic { return slices.Concat(structure.Topics, kubeadm.Topics, flags.Topics) }

// runTopics runs every rule. A file with too many findings fails, since the rest of it is unchecked.
func runTopics(pass *rule.Pass, comments comments) {
	pass.Run(func() {
		comments.check(pass)
		if pass.Service != nil {
			checkKubeletFlags(pass)
			return
		}
		for i, topic := range Topics() {
			if pass.Context != nil && pass.Context.ApplyPatches != nil && i == len(textTopics()) {
				pass.View = pass.Context.ApplyPatches(pass.View)
			}
			if topic.Check != nil {
				topic.Check(pass)
			}
		}
	})
	if pass.Stopped {
		pass.Reports = pass.Reports[:rule.MostReports-1]
		pass.ReportAt(structure.InputLimit, yamldoc.Position{}, "the file has more than %d findings, and the rest of it was not checked", rule.MostReports).
			Remedy("mend these first; if a loop in a template writes them, one change may mend them all")
	}
}

// Rules returns every rule, topic by topic.
func Rules() []*rule.Rule {
	var all []*rule.Rule
	for _, topic := range Topics() {
		all = append(all, topic.Rules...)
	}
	return all
}

func isRule(id string) bool {
	return slices.ContainsFunc(Topics(), func(topic rule.Topic) bool {
		return slices.ContainsFunc(topic.Rules, func(r *rule.Rule) bool { return r.ID == id })
	})
}

// Find looks up a rule by its ID.
func Find(id string) (*rule.Rule, error) {
	var ids []string
	for _, r := range Rules() {
		if r.ID == id {
			return r, nil
		}
		ids = append(ids, r.ID)
	}
	if near := words.Nearest(id, ids); near != "" {
		return nil, fmt.Errorf("there is no rule %s; the nearest is '%s'", words.Quote(id), near)
	}
	return nil, fmt.Errorf("there is no rule %s", words.Quote(id))
}
