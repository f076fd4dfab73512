package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/kubeadm-lint/kubeadm-lint/internal/batch"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeletconfig"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
)

func kubeletConfigCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "kubelet-config check|apply [flags]",
		Short: "Change the kubelets' settings in the ConfigMap kubelet-config, and remove a leaked resolvConf from it",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("say 'kubelet-config check' or 'kubelet-config apply'")
		},
	}
	command.AddCommand(
		kubeletConfigVerb("check", "List what apply would change, and exit with 1 if there is anything"),
		kubeletConfigVerb("apply", "Remove the leaked resolvConf, or store the desired configuration"),
	)
	return command
}

// kubeletConfigRun is one call of `kubelet-config check` or `apply`.
type kubeletConfigRun struct {
	options             kubeletconfig.Options
	desired, nodeConfig string
	diff                bool
	format              *string
}

func kubeletConfigVerb(verb, summary string) *cobra.Command {
	run := kubeletConfigRun{options: kubeletconfig.Options{Check: verb == "check"}}
	command := &cobra.Command{Use: verb + " [flags]", Short: summary, Args: cobra.NoArgs, RunE: run.run}
	flags := command.Flags()
	flags.StringVar(&run.desired, "desired", "", "a `FILE` with settings to merge or a whole KubeletConfiguration to store, or - for standard input")
	flags.StringVar(&run.nodeConfig, "node-config", "", "work on this node's kubelet configuration `FILE` and not on the cluster: remove a leaked resolvConf whose file the node lacks")
	flags.BoolVar(&run.diff, "diff", false, "in text, also show the change line by line")
	clusterFlags(command, &run.options.Cluster)
	lintFlags(command, &run.options.Lint)
	flags.Lookup("kubernetes-version").Usage = "the `VERSION` to lint --desired for (default: $KUBEADM_LINT_KUBERNETES_VERSION, then the cluster's)"
	command.MarkFlagsMutuallyExclusive("node-config", "desired")
	command.MarkFlagsMutuallyExclusive("node-config", "kubeconfig")
	run.format = formatFlag(command)
	return command
}

func (r *kubeletConfigRun) run(command *cobra.Command, _ []string) error {
	result, err := r.result(command)
	if err != nil {
		return err
	}
	if err := show(command, *r.format, result, r.print); err != nil {
		return err
	}
	return verdict(result.Refused() || r.options.Check && result.Changed)
}

// result asks whether a flag was given, so that an unset shell variable does not turn the command into another.
func (r *kubeletConfigRun) result(command *cobra.Command) (kubeletconfig.Result, error) {
	if command.Flags().Changed("node-config") {
		return kubeletconfig.MendNode(r.nodeConfig, r.options.Check)
	}
	if command.Flags().Changed("desired") {
		content, err := batch.Read(r.desired, command.InOrStdin())
		if err != nil {
			return kubeletconfig.Result{}, err
		}
		r.options.Desired = &kubeletconfig.Desired{Name: r.desired, Content: content}
	}
	return kubeletconfig.Reconcile(r.options)
}

func (r *kubeletConfigRun) print(out io.Writer, result kubeletconfig.Result, style report.Style) error {
	if r.diff && result.Changed {
		diff, err := result.Diff()
		if err != nil {
			return err
		}
		fmt.Fprint(out, style.Diff(diff))
	}
	return report.KubeletConfig(out, result, r.options.Check, style)
}
