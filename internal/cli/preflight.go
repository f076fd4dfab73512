package cli

import (
	"github.com/spf13/cobra"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/run"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
)

func preflightCommands() []*cobra.Command {
	options := preflight.DefaultOptions()
	command := &cobra.Command{
		Use:   "preflight",
		Short: "Check that this host is fit for kubeadm, and change nothing",
		Long: "Lints the configuration, then makes kubeadm's own preflight checks under their names, and some that kubeadm lacks.\n" +
			"One run gives every result. Nothing is ignored unless it is named.",
		Example: "  sudo kubeadm-lint preflight --config kubeadm.yaml\n" +
			"  sudo kubeadm-lint preflight --stage bare --role worker --kubernetes-version 1.34\n" +
			"  sudo kubeadm-lint preflight --operation upgrade-apply --kubernetes-version 1.35.2",
		Args: cobra.NoArgs,
	}
	preflightFlags(command, &options)
	assumedFlags(command, &options.Assumed)
	lintFlags(command, &options.Lint)
	format := formatFlag(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		result, err := run.Preflight(options)
		if err != nil {
			return err
		}
		if err := show(command, *format, result, report.Preflight); err != nil {
			return err
		}
		return verdict(result.Fails())
	}
	return []*cobra.Command{command}
}

func preflightFlags(command *cobra.Command, options *preflight.Options) {
	choiceFlag(command, &options.Operation, "operation", "what kubeadm will do; auto follows the file, and knows a member", preflight.Operations()...)
	choiceFlag(command, &options.Stage, "stage", "bare skips what an installer has yet to provide", preflight.Bare, preflight.Ready)
	choiceFlag(command, &options.Role, "role", "the host's part, where no file tells it", preflight.Roles()...)
	flags := command.Flags()
	flags.StringVar(&options.Config, "config", "", "kubeadm's configuration `FILE`")
	flags.StringVar(&options.KubeletConfig, "kubelet-config", "", "the `FILE` that the kubelet runs from, if kubeadm does not write it")
	flags.StringVar(&options.ConfigDir, "config-dir", "", "a `DIR` in which to look for kubespray's files")
	flags.StringVar(&options.PatchesDir, "patches", "", "the `DIR` that kubeadm is given as --patches")
	flags.StringArrayVar(&options.Ignore, "ignore-preflight-errors", nil, "the `NAMES` of checks that may fail, with commas between, or all")
	flags.BoolVar(&options.PullImages, "pull-images", false, "have the check ImagePull really pull the missing images")
	flags.BoolVar(&options.EtcdLatency, "etcd-latency", false, "time synced writes to etcd's disk")
	flags.DurationVar(&options.Timeout, "timeout", options.Timeout, "the deadline of each check")
}

func assumedFlags(command *cobra.Command, assumed *preflight.Assumed) {
	const unless = "without a file: "
	choiceFlag(command, &assumed.Etcd, "etcd", unless+"where etcd runs", preflight.LocalEtcd, preflight.ExternalEtcd)
	choiceFlag(command, &assumed.ProxyMode, "proxy-mode", unless+"kube-proxy's mode", preflight.ProxyModes()...)
	flags := command.Flags()
	flags.StringVar(&assumed.NodeName, "node-name", "", unless+"the node's `NAME`")
	flags.StringVar(&assumed.CRISocket, "cri-socket", "", unless+"the runtime's `SOCKET`")
	flags.StringVar(&assumed.AdvertiseAddress, "advertise-address", "", unless+"the API server's `ADDRESS`")
	flags.IntVar(&assumed.BindPort, "bind-port", 0, unless+"the API server's `PORT`")
	flags.StringVar(&assumed.ControlPlaneEndpoint, "control-plane-endpoint", "", unless+"the cluster's `ENDPOINT`")
	flags.StringVar(&assumed.PodSubnet, "pod-subnet", "", unless+"the pods' `RANGES`")
	flags.StringVar(&assumed.ServiceSubnet, "service-subnet", "", unless+"the services' `RANGES`")
	flags.StringVar(&assumed.EtcdDataDir, "etcd-data-dir", "", unless+"the `DIR` of an etcd on this host")
}
