package cli

import (
	"github.com/spf13/cobra"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/run"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
)

func preflightCommand() *cobra.Command {
	options := preflight.DefaultOptions()
	command := &cobra.Command{
		Use:   "preflight",
		Short: "Check that this host is fit for kubeadm, and change nothing",
		Long: "Lint kubeadm's configuration, and then make kubeadm's own preflight checks under their names, and many that kubeadm lacks.\n" +
			"One run gives every result, and 'kubeadm-lint explain NAME' explains a check.\n\n" +
			"The exit status is 0 if the host is fit, 1 if a check fails or a file has an error, and 2 if the checks could not run.",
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
	return command
}

func preflightFlags(command *cobra.Command, options *preflight.Options) {
	choiceFlag(command, &options.Operation, "operation", "what kubeadm is about to do; auto goes by --role and --config, and recognises a host that is already in a cluster", preflight.Operations()...)
	choiceFlag(command, &options.Stage, "stage", "bare is for a host on which the runtime and the kubelet are not installed yet", preflight.Bare, preflight.Ready)
	choiceFlag(command, &options.Role, "role", "what the host will be in the cluster, if --config does not say", preflight.Roles()...)
	flags := command.Flags()
	flags.StringVar(&options.Config, "config", "", "kubeadm's configuration `FILE`")
	flags.StringVar(&options.KubeletConfig, "kubelet-config", "", "the `FILE` that the kubelet's own --config names, if kubeadm does not write that file")
	flags.StringVar(&options.ConfigDir, "config-dir", "", "kubespray's kube_config_dir: the `DIR` with the files that it has rendered (not the kubelet's --config-dir)")
	flags.StringVar(&options.PatchesDir, "patches", "", "the `DIR` that kubeadm is given as --patches")
	flags.StringArrayVar(&options.Ignore, "ignore-preflight-errors", nil, "the `NAMES` of the checks that may fail, separated by commas, or all")
	flags.BoolVar(&options.PullImages, "pull-images", false, "have the check ImagePull really pull the missing images")
	flags.BoolVar(&options.EtcdLatency, "etcd-latency", false, "measure the speed of etcd's disk, by writing to it")
	flags.DurationVar(&options.Timeout, "timeout", options.Timeout, "how long each check may take")
}

func assumedFlags(command *cobra.Command, assumed *preflight.Assumed) {
	const unless = "if no file says: "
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
