package ansible

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeletconfig"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
)

func kubeletConfigModule() Module {
	var (
		options    kubeletconfig.Options
		server     connection
		desired    Document
		nodeConfig Path
	)
	return Module{
		Name:    "kubelet_config",
		Summary: "Keep the kubelet-config ConfigMap as desired, and one host's resolvConf out of it",
		Description: []string{
			"On a host with systemd-resolved, kubeadm uploads that host's C(resolvConf), and nodes without it inherit a path that they lack. " +
				"Without O(desired), the module removes that value and leaves every other byte. Any other C(resolvConf) is kept, with a warning.",
			"With O(desired), it merges bare settings into the stored document, or replaces that by a whole KubeletConfiguration, and removes the leak too. " +
				"Check mode is then the consistency check, and shows no difference for what kubeadm merely normalises.",
		},
		Notes: []string{"Running kubelets do not read the ConfigMap. A change reaches a node when it joins or is upgraded."},
		Options: slices.Concat([]Option{
			{Name: "desired", Into: &desired, Doc: "The settings to store, as a mapping or as YAML text. They are linted first, and with an error nothing is written.\n" +
				"Bare settings merge into the stored document, and V(null) removes one.\n" +
				"A document with C(apiVersion) and C(kind), alone or in a whole kubeadm file, replaces the stored one, which is kept in RV(backup_file)."},
			{Name: "node_config", Into: &nodeConfig, Doc: "A node's own kubelet file, such as C(/var/lib/kubelet/config.yaml). The module then talks to no cluster.\n" +
				"If the file has the leaked C(resolvConf) and the node lacks that path, the entry is removed and a backup is kept. " +
				"Where C(/etc/resolv.conf) could not serve pods either, the task fails and changes nothing."},
			{Name: "kubernetes_version", Into: (*Version)(&options.Lint.KubernetesVersion),
				Doc: "The version to lint O(desired) for. The default is E(KUBEADM_LINT_KUBERNETES_VERSION), then the cluster's."},
		}, server.declare(), ruleOptions(&options.Lint)),
		Exclusive: [][]string{{"desired", "node_config"}},
		Examples:  kubeletConfigExamples,
		ShowsDiff: true,
		Returns: []Return{
			{Name: "differences", Type: "list", Elements: "dict", Doc: "The fields that changed, or would. Secrets are masked.", Contains: []Return{
				{Name: "path", Type: "str", Doc: "The field's path in the document."},
				{Name: "stored", Type: "raw", Doc: "The value that was found, or null."},
				{Name: "desired", Type: "raw", Doc: "The value that takes its place, or null."},
			}},
			{Name: "previous", Type: "str", Doc: "The document as it was found. Secrets are masked."},
			{Name: "subject", Type: "str", Doc: "The name of the ConfigMap or the file."},
			{Name: "backup_file", Type: "str", Doc: "The copy of O(node_config), or a private, unmasked copy of the stored document.", When: "if that file was changed, or that document replaced whole"},
			findingsReturn(),
		},
		Run: func(task Task) (_ Result, err error) {
			options.Cluster, options.Check = server.options(), task.CheckMode
			if task.Given("desired") {
				options.Desired = &kubeletconfig.Desired{Name: "desired", Content: []byte(desired)}
			}
			var result kubeletconfig.Result
			if task.Given("node_config") {
				result, err = kubeletconfig.MendNode(string(nodeConfig), task.CheckMode)
			} else {
				result, err = kubeletconfig.Reconcile(options)
			}
			if err != nil {
				return Result{}, err
			}
			return kubeletConfigResult(result, task.CheckMode), nil
		},
	}
}

func kubeletConfigResult(change kubeletconfig.Result, check bool) Result {
	result := Result{Changed: change.Changed, Failed: change.Refused(), Warnings: change.Warnings}
	details := report.DifferenceLines(change.Differences)
	if result.Failed {
		details = report.Lines(change.Findings)
	} else {
		result.Warnings = append(result.Warnings, report.Lines(change.Findings)...)
	}
	result.Message = strings.Join(append([]string{report.KubeletConfigSummary(change, check)}, details...), "\n")
	if change.Changed {
		result.Diff = &Diff{Before: change.Previous, After: change.Next(), BeforeHeader: change.Subject, AfterHeader: change.Subject}
	}
	change.Warnings = nil // the key is Ansible's
	result.Data = change
	return result
}

const kubeletConfigExamples = `
- name: Remove the leaked resolvConf, after init and after each upgrade
  kubeadm_lint.core.kubelet_config:
  run_once: true

- name: Fail if the ConfigMap has drifted from the inventory
  kubeadm_lint.core.kubelet_config:
    desired:
      maxPods: 200
      shutdownGracePeriod: 90s
  check_mode: true
  register: drift
  failed_when: drift is failed or drift is changed
  run_once: true

- name: Mend a node that has already inherited the path
  kubeadm_lint.core.kubelet_config:
    node_config: /var/lib/kubelet/config.yaml
  notify: Restart the kubelet
`
