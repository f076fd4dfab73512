package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
	"github.com/kubeadm-lint/kubeadm-lint/internal/schema"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

func schemaCommand() *cobra.Command {
	var options lint.Options
	command := &cobra.Command{
		Use:               "schema",
		Short:             "Print a JSON Schema of a release's configuration files, for an editor",
		Example:           "  kubeadm-lint schema --kubernetes-version 1.34 > kubeadm-1.34.schema.json",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	command.Flags().StringVar(&options.KubernetesVersion, "kubernetes-version", "",
		"the `VERSION` to describe (default: $KUBEADM_LINT_KUBERNETES_VERSION, then the newest known)")
	completeFlag(command, "kubernetes-version", releaseChoices)
	kubeadmVersionFlag(command, &options.KubeadmVersion)
	command.RunE = func(command *cobra.Command, _ []string) error {
		options.KubeadmVersion = probe.KubeadmVersionOr(options.KubeadmVersion)
		options.KubernetesVersion = cmp.Or(probe.KubernetesVersionOr(options.KubernetesVersion), options.KubeadmVersion, catalog.Known().Last().String())
		// A linter refuses what is no version, in the words of every other command.
		if _, err := lint.New(options); err != nil {
			return err
		}
		target := version.Sources{Kubernetes: version.Parse(options.KubernetesVersion), Kubeadm: version.Parse(options.KubeadmVersion)}.Choose().Target()
		if target.IsNewer() || target.IsOlder() {
			complain(command, fmt.Errorf("this build knows %s, so the schema is that of %s", catalog.Known(), target.Release))
		}
		return report.JSON(command.OutOrStdout(), schema.For(target))
	}
	return command
}
