package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubeadm-lint/kubeadm-lint/internal/checkname"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
	"github.com/kubeadm-lint/kubeadm-lint/internal/upgrade"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

func explainCommand() *cobra.Command {
	command := &cobra.Command{
		Use:               "explain [RULE|CHECK]",
		Short:             "Explain a rule or a preflight check, or list them all",
		Example:           "  kubeadm-lint explain unknown-field\n  kubeadm-lint explain Port-6443",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: choices(func(string) []string { return explainable() }).complete,
	}
	format := formatFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		explanation := report.ExplainAll(lint.Topics(), checkname.Declarations(), upgrade.Rules())
		if len(args) > 0 {
			var err error
			if explanation, err = explain(args[0]); err != nil {
				return err
			}
		}
		return show(command, *format, explanation, func(out io.Writer, page report.Explanation, style report.Style) error {
			_, err := fmt.Fprint(out, page.Text(style))
			return err
		})
	}
	return command
}

func explainable() []string {
	names := slices.DeleteFunc(checkname.Names(), func(name string) bool { return name == checkname.All })
	for _, r := range lint.Rules() {
		names = append(names, r.ID)
	}
	for _, r := range upgrade.Rules() {
		names = append(names, r.ID)
	}
	return names
}

// explain takes a name as findings show it, too: in brackets.
func explain(name string) (report.Explanation, error) {
	name = strings.Trim(name, "[]")
	if r, err := lint.Find(name); err == nil {
		return report.ExplainRule(r), nil
	}
	for _, r := range upgrade.Rules() {
		if r.ID == name {
			return report.ExplainUpgradeRule(r), nil
		}
	}
	if checkname.StandingOf(name) == checkname.Retired {
		return report.ExplainRetiredCheck(name), nil
	}
	if check, ok := checkname.Find(name); ok {
		return report.ExplainCheck(check), nil
	}
	advice := "'kubeadm-lint explain' lists them all"
	if near := words.Nearest(name, explainable()); near != "" {
		advice = "the nearest is '" + near + "'"
	}
	return nil, fmt.Errorf("there is no rule or check %s; %s", words.Quote(name), advice)
}
