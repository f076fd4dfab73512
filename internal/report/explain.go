package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/checkname"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/upgrade"
)

const pageWidth = 80

// Explanation is a page of `explain`. It is also its own JSON.
type Explanation interface{ Text(Style) string }

type rulePage struct {
	Rule     string           `json:"rule"`
	Severity finding.Severity `json:"severity"`
	Topic    string           `json:"topic,omitempty"`
	Summary  string           `json:"summary"`
	Detail   string           `json:"detail"`
	Bad      string           `json:"bad"`
	Good     string           `json:"good"`
	// Options is what the examples are linted with.
	Options string `json:"options"`
}

// ExplainRule gives a rule's page.
func ExplainRule(r *rule.Rule) Explanation { return newRulePage(r, "") }

func newRulePage(r *rule.Rule, topic string) rulePage {
	options := "--kubernetes-version " + cmp.Or(r.Version, rule.ExampleVersion)
	if r.As != "" {
		options += " --as " + r.As
	}
	return rulePage{r.ID, r.Severity, topic, r.Summary, r.Detail, r.Bad, r.Good, options}
}

func (p rulePage) Text(style Style) string {
	return paragraphs(
		style.Paint(Bold, p.Rule)+" ("+string(p.Severity)+")",
		wrap(p.Summary), wrap(p.Detail),
		style.Paint(Red, "Bad")+", with "+p.Options+":", example(p.Bad, "    "),
		style.Paint(Green, "Good")+":", example(p.Good, "    "),
		"To switch it off, pass --ignore-rules "+p.Rule+", or "+p.Rule+"@PATH for one field, flag or gate,\nor add the comment # kubeadm-lint: ignore="+p.Rule,
	)
}

type checkPage struct {
	Check   string          `json:"check"`
	Scope   checkname.Scope `json:"scope,omitempty"`
	When    string          `json:"when,omitempty"`
	Level   string          `json:"level"`
	Own     bool            `json:"own"`
	Summary string          `json:"summary"`
	Remedy  string          `json:"remedy"`
	Usual   []string        `json:"usual"`
}

// ExplainCheck gives the page of a preflight check.
func ExplainCheck(d checkname.Declaration) Explanation { return newCheckPage(d) }

func newCheckPage(d checkname.Declaration) checkPage {
	return checkPage{d.Name, d.Scope, d.When, string(d.Level), d.Own, d.Summary, d.Remedy, append([]string{}, d.Usual...)}
}

// ExplainRetiredCheck gives the page of a check that no known kubeadm has.
func ExplainRetiredCheck(name string) Explanation {
	return newCheckPage(checkname.Declaration{
		Name: name, Level: "retired", Summary: "kubeadm no longer has this check.", Remedy: "remove it from the list of ignored checks",
	})
}

func (p checkPage) Text(style Style) string {
	page := []string{style.Paint(Bold, p.Check) + " (" + p.Level + ")", wrap(p.Summary), wrap("Remedy: " + p.Remedy + ".")}
	if len(p.Usual) > 0 {
		page = append(page, wrap("Usual names: "+strings.Join(p.Usual, ", ")+"."))
	}
	if p.When != "" {
		owner := "kubeadm's"
		if p.Own {
			owner = "kubeadm-lint's own"
		}
		page = append(page, wrap(fmt.Sprintf("This %s check is %s. Operations: %s. To let it fail, name it in --ignore-preflight-errors.", p.Scope, owner, p.When)))
	}
	return paragraphs(page...)
}

type upgradeRulePage struct{ upgrade.Rule }

// ExplainUpgradeRule gives the page of a rule of upgrade-check.
func ExplainUpgradeRule(r upgrade.Rule) Explanation { return upgradeRulePage{r} }

func (p upgradeRulePage) Text(style Style) string {
	return paragraphs(style.Paint(Bold, p.ID)+" ("+p.Levels()+")", wrap(p.Summary),
		wrap("upgrade-check reports it. --force lifts a skippable error, nothing lifts a mandatory one, and a warning stops nothing."))
}

type indexPage struct {
	Rules        []rulePage     `json:"rules"`
	Checks       []checkPage    `json:"checks"`
	UpgradeRules []upgrade.Rule `json:"upgrade_rules"`
}

// ExplainAll gives the list of rules and checks.
func ExplainAll(topics []rule.Topic, checks []checkname.Declaration, upgradeRules []upgrade.Rule) Explanation {
	index := indexPage{UpgradeRules: upgradeRules}
	for _, topic := range topics {
		for _, r := range topic.Rules {
			index.Rules = append(index.Rules, newRulePage(r, topic.Title))
		}
	}
	for _, check := range checks {
		index.Checks = append(index.Checks, newCheckPage(check))
	}
	return index
}

func (p indexPage) Text(style Style) string {
	var out strings.Builder
	heading := ""
	row := func(topic, name, summary string) {
		if topic != heading {
			heading = topic
			fmt.Fprintf(&out, "\n%s\n", style.Paint(Bold, topic))
		}
		fmt.Fprintf(&out, "  %-32s %s\n", name, summary)
	}
	for _, r := range p.Rules {
		row(r.Topic, r.Rule, r.Summary)
	}
	for _, check := range p.Checks {
		row("Preflight checks", check.Check, check.Summary)
	}
	for _, r := range p.UpgradeRules {
		row("Rules of upgrade-check", r.ID, r.Summary)
	}
	return strings.TrimPrefix(out.String(), "\n")
}

func paragraphs(texts ...string) string { return strings.Join(texts, "\n\n") + "\n" }

// example indents a file's text, and spells out what is invisible, as the fault may be just that.
func example(text, indent string) string {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = indent + finding.Printable(line)
		}
	}
	return strings.Join(lines, "\n")
}

func wrap(text string) string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+1+len(word) <= pageWidth {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}
