package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kubeadm-lint/kubeadm-lint/internal/batch"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// choice is the value of a flag that takes one of a few words.
type choice struct {
	value   *string
	choices []string
}

func (c choice) String() string { return *c.value }

func (c choice) Type() string { return strings.Join(c.choices, "|") }

func (c choice) Set(value string) error {
	if !slices.Contains(c.choices, value) {
		return fmt.Errorf("use %s", words.Or(c.choices))
	}
	*c.value = value
	return nil
}

// choiceFlag adds a flag that takes one of a few words, and completes them. Its default is what value holds.
func choiceFlag(command *cobra.Command, value *string, name, usage string, choices ...string) {
	command.Flags().Var(choice{value, choices}, name, usage)
	completeFlag(command, name, func(string) []string { return choices })
}

// formatFlag adds --format, with text, json and any further formats.
func formatFlag(command *cobra.Command, more ...string) *string {
	format := "text"
	choiceFlag(command, &format, "format", "how to print the result", append([]string{"text", "json"}, more...)...)
	return &format
}

// lintFlags adds the flags of every command that lints. A command whose release has another name adds ruleFlags alone.
func lintFlags(command *cobra.Command, options *lint.Options) {
	command.Flags().StringVar(&options.KubernetesVersion, "kubernetes-version", "",
		"the `VERSION` to deploy (default: $KUBEADM_LINT_KUBERNETES_VERSION, then the file's)")
	completeFlag(command, "kubernetes-version", releaseChoices)
	ruleFlags(command, options)
}

func ruleFlags(command *cobra.Command, options *lint.Options) {
	flags := command.Flags()
	kubeadmVersionFlag(command, &options.KubeadmVersion)
	flags.BoolVar(&options.AllowNewer, "allow-newer", false, "for a release newer than this build knows, only warn of unknown names")
	flags.StringSliceVar(&options.IgnoreRules, "ignore-rules", nil,
		"switch off these `RULES`, each an ID or ID@PATH, in addition to those in $KUBEADM_LINT_IGNORE_RULES")
	completeFlag(command, "ignore-rules", ruleListChoices)
}

func kubeadmVersionFlag(command *cobra.Command, version *string) {
	command.Flags().StringVar(version, "kubeadm-version", "", "kubeadm's own `VERSION` (default: $KUBEADM_LINT_KUBEADM_VERSION)")
	completeFlag(command, "kubeadm-version", releaseChoices)
}

func asFlag(command *cobra.Command, as *string) {
	command.Flags().StringVar(as, "as", "", "`WHAT` the files are, for a patch or a file with no kind")
	completeFlag(command, "as", func(string) []string { return input.AsChoices() })
}

func directoryFlags(command *cobra.Command, options *batch.Options) {
	flags := command.Flags()
	flags.BoolVar(&options.KnownOnly, "known-only", false, "skip templates and files of other kinds even if they are named, and succeed if nothing is left to lint")
	flags.StringArrayVar(&options.Exclude, "exclude", nil, "in a directory, skip the paths that end in this `GLOB`; may be repeated")
}

// clusterFlags adds the flags of every command that talks to an API server.
func clusterFlags(command *cobra.Command, options *kubeapi.Options) {
	flags := command.Flags()
	flags.StringVar(&options.Kubeconfig, "kubeconfig", "", "the kubeconfig `FILE` (default: $KUBECONFIG, then "+kubeapi.AdminConf+")")
	flags.DurationVar(&options.Timeout, "timeout", kubeapi.DefaultTimeout, "how long all requests together may take")
}
