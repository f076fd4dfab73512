package lint_test

import (
	"cmp"
	"regexp"
	"slices"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
)

func TestEveryRuleIsDeclaredInFullAndItsExamplesHold(t *testing.T) {
	kebab := regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	seen := map[string]bool{}
	for _, r := range lint.Rules() {
		t.Run(r.ID, func(t *testing.T) {
			if !kebab.MatchString(r.ID) || seen[r.ID] || r.Summary == "" || r.Detail == "" || r.Good == "" {
				t.Errorf("needs a unique kebab-case ID, a summary, a detail and examples: %+v", r)
			}
			seen[r.ID] = true
			options := lint.Options{As: r.As}
			if r.Version != rule.OpenVersion {
				options.KubernetesVersion = cmp.Or(r.Version, rule.ExampleVersion)
			}
			linter, err := lint.New(options)
			if err != nil {
				t.Fatal(err)
			}
			bad := linter.Text("bad.yaml", []byte(r.Bad)).Findings
			if !slices.ContainsFunc(bad, func(f finding.Finding) bool { return f.Rule == r.ID && f.Severity == r.Severity && f.Hint != "" }) {
				t.Errorf("the bad example gives no %s of this rule with a remedy: %+v", r.Severity, bad)
			}
			if good := linter.Text("good.yaml", []byte(r.Good)).Findings; len(good) > 0 {
				t.Errorf("the good example has findings: %+v", good)
			}
		})
	}
}
