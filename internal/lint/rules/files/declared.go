package files

import (
	"fmt"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

var declaredTopic = rule.Topic{
	Title: "Components' own files",
	Rules: []*rule.Rule{notAsDeclared, expect.GateElsewhere},
	Check: checkDeclared,
}

var notAsDeclared = &rule.Rule{
	ID:       "not-as-declared",
	Severity: finding.Error,
	Summary:  "A file is not of the kind that `--as` says.",
	Detail:   "Its reader refuses it. A kubelet drop-in, for one, needs the apiVersion and the kind of a whole KubeletConfiguration.",
	Bad:      "maxPods: 200\n",
	Good:     rule.Kubelet + "maxPods: 200\n",
	As:       input.AsKubeletDropIn,
}

func checkDeclared(p *rule.Pass) {
	kind := input.DeclaredKind(p.As)
	if kind == "" {
		return
	}
	for _, d := range p.Documents {
		if d.Type != "" || d.Part.Root == nil || d.IsEmpty() {
			continue
		}
		var versions []string
		for _, version := range catalog.KindsNamed(kind) {
			if version.In.Has(p.Release) {
				versions = append(versions, version.APIVersion)
			}
		}
		report := p.ReportAt(notAsDeclared, d.Root.Pos, "the file is read as %s, but does not say that it is a %s of a known apiVersion", p.As, kind).
			Remedy("begin it with 'kind: %s' and the apiVersion %s", kind, words.Or(versions))
		if slices.Contains(versions, "") {
			report.Message = fmt.Sprintf("the file is read as %s, but has the kind %s", p.As, words.Quote(d.Kind))
			report.Remedy("remove apiVersion and kind, or leave --as out")
		}
	}
}
