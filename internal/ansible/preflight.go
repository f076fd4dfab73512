package ansible

import (
	"slices"
	"strings"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/run"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
)

func preflightModules() []Module {
	return []Module{preflightModule(checkHost), fleetModule(), roleModule()}
}

func checkHost(options preflight.Options, reportOnly bool) (Result, error) {
	outcome, err := run.Preflight(options)
	if err != nil {
		return Result{}, err
	}
	return preflightResult(outcome, reportOnly), nil
}

func preflightModule(check func(options preflight.Options, reportOnly bool) (Result, error)) Module {
	var (
		options    = preflight.DefaultOptions()
		seconds    = int(options.Timeout.Seconds())
		reportOnly bool
	)
	return Module{
		Name:    "preflight",
		Summary: "Check that a host is fit for kubeadm",
		Description: []string{
			"Lints the configuration, then makes kubeadm's own node checks under their names and levels, and some that kubeadm lacks.",
			"One run gives every result. It fails if a check fails or a file has an error, and nothing is ignored unless it is named.",
			"It changes nothing unless O(pull_images) is set, and needs no Python on the host. The role C(preflight) also compares the hosts.",
		},
		Notes: []string{"Run it with C(become), and with the C(environment) that kubeadm will have."},
		Options: slices.Concat([]Option{
			ignoreOption(&options.Ignore),
			{
				Name: "operation", Into: &options.Operation, Choices: preflight.Operations(),
				Doc: "What kubeadm will do.\nV(auto) follows O(role) and O(config), and gives a working member the checks that still make sense. " +
					"V(init) and V(join) give kubeadm's verdict, which on a member is a failure.",
			},
			{Name: "stage", Into: &options.Stage, Choices: []string{preflight.Bare, preflight.Ready}, Doc: "V(bare) skips what an installer has yet to provide."},
			{
				Name: "role", Into: &options.Role, Choices: preflight.Roles(),
				Doc: "The host's part. V(node) is a worker unless its file says otherwise, and V(etcd) is a host that runs nothing else.\n" +
					"With no role and no file, the host is checked for an init.",
			},
			{Name: "config", Into: (*Path)(&options.Config), Doc: "kubeadm's configuration file on the host."},
			{Name: "config_optional", Into: &options.ConfigOptional, Doc: "Go on without O(config) if the host has no such file."},
			{
				Name: "kubelet_config", Into: (*Path)(&options.KubeletConfig),
				Doc: "The file that the kubelet runs from, if kubeadm does not write it. Where its settings are unknown, a check that needs them only warns.",
			},
			{Name: "config_dir", Into: (*Path)(&options.ConfigDir), Doc: "A directory in which to look for kubespray's files, in place of O(config) and O(kubelet_config)."},
			{Name: "patches", Into: (*Path)(&options.PatchesDir), Doc: "The directory that kubeadm is given as C(--patches). It counts before the one in O(config)."},
			{Name: "pull_images", Into: &options.PullImages, Doc: "Have the check C(ImagePull) really pull the missing images. In check mode it only asks the registry."},
			{Name: "etcd_latency", Into: &options.EtcdLatency, Doc: "Time synced writes to etcd's disk, in a file that has no name."},
			{Name: "timeout", Into: &seconds, Doc: "The deadline of each check, in seconds."},
			reportOnlyOption(&reportOnly),
		}, lintOptions(&options.Lint), assumedOptions(&options.Assumed)),
		Examples: preflightExamples,
		Returns: slices.Concat([]Return{
			{Name: "operation", Type: "str", Doc: "What the host was checked for. Beside the choices of O(operation), it can be V(member) or V(etcd)."},
			findingsReturn(),
			{Name: "profile", Type: "dict", Doc: "What M(kubeadm_lint.core.preflight_fleet) compares."},
			{Name: "controller_time", Type: "list", Elements: "float", When: "unless the task is async", Doc: "The controller's clock before and after the task."},
		}, outcomeReturns()),
		Timed: true,
		Run: func(task Task) (Result, error) {
			options.Timeout, options.PullImages = time.Duration(seconds)*time.Second, options.PullImages && !task.CheckMode
			return check(options, reportOnly)
		},
	}
}

func preflightResult(outcome *preflight.Report, reportOnly bool) Result {
	result := Result{Changed: outcome.Pulled, Message: report.PreflightVerdict(outcome), Data: outcome}
	if reportOnly {
		return result
	}
	result.Failed = outcome.Fails()
	result.Warnings = append(report.CheckLines(outcome.Checks, preflight.Warn), outcome.Notes...)
	if findings := report.Lines(outcome.Findings); result.Failed {
		result.Message = strings.Join(slices.Concat([]string{result.Message}, report.CheckLines(outcome.Checks, preflight.Fail), findings), "\n")
	} else {
		result.Warnings = append(result.Warnings, findings...)
	}
	return result
}

func ignoreOption(into *[]string) Option {
	return Option{
		Name: "kubeadm_ignore_preflight_errors", Aliases: []string{"ignore_preflight_errors"}, Into: into,
		Doc: "The checks that may fail, or V(all). They still run, and are reported as V(ignored).\n" +
			"Nested lists, empty strings, comma-separated text and any letter case are taken. The list in kubeadm's file is added.",
	}
}

func reportOnlyOption(into *bool) Option {
	return Option{Name: "report_only", Into: into, Doc: "Return the results, but neither fail nor warn for them."}
}

func assumedOptions(assumed *preflight.Assumed) []Option {
	options := []Option{
		{Name: "node_name", Into: &assumed.NodeName, Doc: "The node's name, if it is not the hostname."},
		{Name: "cri_socket", Into: &assumed.CRISocket, Doc: "The runtime's socket."},
		{Name: "advertise_address", Into: &assumed.AdvertiseAddress, Doc: "The API server's address."},
		{Name: "access_address", Into: &assumed.AccessAddress, Doc: "Where other hosts reach an etcd that the installer runs on this one, if not at that address."},
		{Name: "bind_port", Into: &assumed.BindPort, Doc: "The API server's port."},
		{Name: "control_plane_endpoint", Into: &assumed.ControlPlaneEndpoint, Doc: "The cluster's endpoint."},
		{Name: "pod_subnet", Into: &assumed.PodSubnet, Doc: "The pods' ranges, with a comma between."},
		{Name: "service_subnet", Into: &assumed.ServiceSubnet, Doc: "The services' ranges, with a comma between."},
		{Name: "node_mask_size", Into: &assumed.NodeMaskSize, Doc: "The mask of each node's share of an IPv4 pod range."},
		{Name: "proxy_mode", Into: &assumed.ProxyMode, Choices: preflight.ProxyModes(), Doc: "kube-proxy's mode."},
		{Name: "etcd", Into: &assumed.Etcd, Choices: []string{preflight.LocalEtcd, preflight.ExternalEtcd}, Doc: "Whether kubeadm runs etcd."},
		{Name: "etcd_data_dir", Into: &assumed.EtcdDataDir, Doc: "The data directory of an etcd on this host, whoever runs it."},
	}
	for i := range options {
		options[i].Doc += " It counts only where no file tells this."
	}
	return options
}

func checkReturns() []Return {
	return []Return{
		{Name: "name", Type: "str", Doc: "The check's name, as an ignore list takes it."},
		{Name: "status", Type: "str", Doc: "V(pass), V(warn), V(fail), V(ignored) or V(skip)."},
		{Name: "message", Type: "str", Doc: "What was seen, and what is needed."},
		{Name: "remedy", Type: "str", Doc: "What to do about it."},
	}
}

// outcomeReturns documents a preflight.Outcome.
func outcomeReturns() []Return {
	return []Return{
		{Name: "checks", Type: "list", Elements: "dict", Doc: "The result of every check.", Contains: checkReturns()},
		{Name: "ignore_preflight_errors", Type: "list", Elements: "str", Doc: "The ignore list, in a form that is safe to hand to kubeadm's flag."},
		{Name: "unused_ignores", Type: "list", Elements: "str", Doc: "The entries of the ignore list that were not needed."},
		{Name: "notes", Type: "list", Elements: "str", Doc: "Why entries were not needed, and which names would do in place of V(all)."},
	}
}

const preflightExamples = `
- name: Check the node
  kubeadm_lint.core.preflight:
    config: /etc/kubernetes/kubeadm-config.yaml
    kubeadm_ignore_preflight_errors: [NumCPU]
  become: true
  register: preflight

- name: Check a host on which nothing is installed yet
  kubeadm_lint.core.preflight:
    stage: bare
    role: worker
    kubernetes_version: "1.34"
  become: true
`
