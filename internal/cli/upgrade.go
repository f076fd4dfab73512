package cli

import (
	"github.com/spf13/cobra"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
	"github.com/kubeadm-lint/kubeadm-lint/internal/upgrade"
)

func upgradeCommand() *cobra.Command {
	var (
		options upgrade.Options
		ignored []string
	)
	command := &cobra.Command{
		Use:   "upgrade-check --target VERSION [flags]",
		Short: "Check that a cluster can be upgraded, before the upgrade starts",
		Long: "Check an upgrade against kubeadm's version policy and cluster checks, and lint the cluster's stored configuration\n" +
			"for the target release. Nothing is written.\n\n" +
			"The exit status is 0 if the upgrade may start, 1 if it must not, and 2 for misuse or a cluster that cannot be read.",
		Example: "  kubeadm-lint upgrade-check --target v1.34.3\n" +
			"  kubeadm-lint upgrade-check --target v1.34.3 --kubeadm-version v1.34.3 --cluster-version v1.33.4",
		Args: cobra.NoArgs,
	}
	flags := command.Flags()
	flags.StringVar(&options.Target, "target", "", "the `VERSION` to upgrade to (default: apply.kubernetesVersion in --config)")
	flags.BoolVar(&options.Force, "force", false, "let skippable errors pass; they are still shown")
	flags.BoolVar(&options.AllowExperimental, "allow-experimental-upgrades", false, "allow any pre-release as the target")
	flags.BoolVar(&options.AllowReleaseCandidates, "allow-release-candidate-upgrades", false, "allow a release candidate as the target")
	flags.StringVar(&options.Config, "config", "", "a `FILE` with an UpgradeConfiguration, for its target and its ignore list")
	flags.StringArrayVar(&ignored, "ignore-preflight-errors", nil, "let the checks with these `NAMES` fail")
	flags.StringVar(&options.ClusterVersion, "cluster-version", "", "assume a cluster of this `VERSION`, and ask no API server")
	flags.StringArrayVar(&options.KubeletVersions, "kubelet-version", nil, "with --cluster-version, a kubelet's `VERSION`; can be repeated")
	clusterFlags(command, &options.Cluster)
	ruleFlags(command, &options.Lint)
	flags.Lookup("kubeadm-version").Usage = "kubeadm's own `VERSION` (default: $KUBEADM_LINT_KUBEADM_VERSION, then the installed one's)"
	command.MarkFlagsMutuallyExclusive("kubeconfig", "cluster-version")
	format := formatFlag(command)

	command.RunE = func(command *cobra.Command, _ []string) error {
		options.Ignore = preflight.ParseIgnoreList(ignored...)
		result, err := upgrade.Check(options)
		if err != nil {
			return err
		}
		if err := show(command, *format, result, report.Upgrade); err != nil {
			return err
		}
		return verdict(result.Fails())
	}
	return command
}
