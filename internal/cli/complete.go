package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
)

// choices lists what a shell may offer for a word that is partly typed. It is called only then, so it costs the hook nothing.
type choices func(typed string) []string

func (c choices) complete(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return c(typed), cobra.ShellCompDirectiveNoFileComp
}

func completeFlag(command *cobra.Command, name string, offer choices) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(name, offer.complete))
}

func releaseChoices(typed string) []string {
	prefix := ""
	if strings.HasPrefix(typed, "v") {
		prefix = "v"
	}
	var releases []string
	for release := range catalog.Known().All() {
		releases = append(releases, prefix+release.String())
	}
	return releases
}

// ruleListChoices completes the last of some IDs that are separated by commas.
func ruleListChoices(typed string) []string {
	earlier := typed[:strings.LastIndex(typed, ",")+1]
	var ids []string
	for _, r := range lint.Rules() {
		ids = append(ids, cobra.CompletionWithDesc(earlier+r.ID, r.Summary))
	}
	return ids
}
