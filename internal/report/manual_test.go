package report

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
)

const rulesIntroduction = `# Rules

<!-- Generated from the rules' declarations by make docs. -->

An **error** is something that kubeadm or a component of the release refuses, or drops without applying. A **warning**
runs but is probably not meant. Each rule has its usual severity here: a finding is a warning where the file alone cannot
show that it is an error.

` + "`kubeadm-lint explain RULE`" + ` prints a rule's entry. [The command line](cli.md#switching-rules-off) tells how to switch
a rule off. A test lints every example: the bad one gives the finding, and the good one gives none.
`

// prose keeps Markdown from reading a placeholder such as <name> as HTML, or * as emphasis.
func prose(text string) string {
	parts := strings.Split(text, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = strings.NewReplacer("<", "&lt;", "*", `\*`).Replace(parts[i])
	}
	return strings.Join(parts, "`")
}

func rulesManual() string {
	var index, entries strings.Builder
	topic := ""
	for _, page := range ExplainAll(lint.Topics(), nil, nil).(indexPage).Rules {
		heading := ""
		if page.Topic != topic {
			topic, heading = page.Topic, page.Topic
			fmt.Fprintf(&entries, "\n## %s\n", topic)
		}
		fmt.Fprintf(&index, "| %s | [%s](#%[2]s) | %s | %s |\n", heading, page.Rule, page.Severity, strings.ReplaceAll(prose(page.Summary), "|", `\|`))
		fmt.Fprint(&entries, "\n", paragraphs(
			"### "+page.Rule, fmt.Sprintf("*%s.* %s", page.Severity, prose(page.Summary)), prose(page.Detail),
			"Bad, with `"+page.Options+"`:", "```yaml\n"+example(page.Bad, "")+"\n```",
			"Good:", "```yaml\n"+example(page.Good, "")+"\n```",
		))
	}
	return rulesIntroduction + "\n| Topic | Rule | Severity | Fault |\n|---|---|---|---|\n" + index.String() + entries.String()
}

func TestGeneratedRulesPage(t *testing.T) {
	const path = "../../docs/rules.md"
	want := rulesManual()
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if diff := cmp.Diff(want, string(got)); err != nil || diff != "" {
		t.Errorf("%s is stale; run make docs: %v\n%s", path, err, diff)
	}
}
