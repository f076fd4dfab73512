package cli

import (
	"github.com/spf13/cobra"

	"github.com/kubeadm-lint/kubeadm-lint/internal/cluster"
)

func clusterCommands() []*cobra.Command {
	return []*cobra.Command{upgradeCommand(), kubeletConfigCommand()}
}

// clusterFlags adds the flags of every command that talks to an API server.
func clusterFlags(command *cobra.Command, options *cluster.Options) {
	flags := command.Flags()
	flags.StringVar(&options.Kubeconfig, "kubeconfig", "", "the kubeconfig `FILE` (default: $KUBECONFIG, then "+cluster.AdminConf+")")
	flags.DurationVar(&options.Timeout, "timeout", cluster.DefaultTimeout, "how long all requests together may take")
}
