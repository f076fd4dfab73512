package ansible

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubespray"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
)

func kubesprayInventoryModule() Module {
	var (
		options lint.Options
		dir     Path
	)
	return Module{
		Name:    "kubespray_inventory",
		Since:   "0.2.0",
		Summary: "Lint the files that kubespray would write for an inventory",
		Description: []string{
			"Renders every file of Kubernetes's for each host of the play, from that kubespray's own templates and defaults, and lints them together.",
			"It connects to no host. Facts that have not been gathered have stand-ins, which cause no finding.",
			"It is a part of the playbook C(kubeadm_lint.core.kubespray). Run it once, and give its result to M(kubeadm_lint.core.kubespray_report).",
		},
		Options: []Option{
			{
				Name: "kubespray_dir", Into: &dir,
				Doc: "A checkout of kubespray 2.29 or later. The default is the current directory, and then the collection C(kubernetes_sigs.kubespray).",
			},
			{Name: "keep_files", Into: new(bool), Doc: "Keep each host's files on the controller until Ansible ends, for the preflight role."},
			{Name: "allow_newer", Into: &options.AllowNewer, Doc: "For a release newer than this collection knows, only warn of unknown names."},
		},
		Examples: kubesprayExamples,
		Returns: []Return{
			{Name: "inventory", Type: "dict", Doc: "The findings, and what was checked.", Contains: verdictReturns()},
			{Name: "kubespray_dir", Type: "str", Doc: "Where kubespray was found."},
			{Name: "groups_to_join", Type: "dict", Doc: "For each host, the groups that kubespray would add it to, such as C(k8s_cluster)."},
			{
				Name: "files_dir", Type: "str", When: "with O(keep_files)",
				Doc: "A directory with a JSON file for each node, named by the SHA-256 of its name, which maps paths to texts.",
			},
		},
		OnController: true,
		Action:       "kubespray.action.InventoryAction",
		Run: func(task Task) (Result, error) {
			var inventory kubespray.Inventory
			if err := task.Rendered(&inventory); err != nil {
				return Result{}, err
			}
			return Result{Data: map[string]any{"inventory": inventory.Judge(options)}}, nil
		},
	}
}

func verdictReturns() []Return {
	return []Return{
		findingsReturn(),
		{Name: "passed", Type: "bool", Doc: "Whether there is no error."},
		{Name: "hosts", Type: "int", Doc: "For how many hosts files were rendered."},
		{Name: "files", Type: "int", Doc: "How many files were rendered."},
		{Name: "versions", Type: "list", Elements: "str", Doc: "The values of C(kube_version)."},
		{Name: "not_checked", Type: "list", Elements: "str", Doc: "What could not be judged, and why."},
		{Name: "error", Type: "str", When: "if nothing was judged", Doc: "Why not."},
	}
}

const kubesprayExamples = `
- name: Lint the inventory
  kubeadm_lint.core.kubespray_inventory:
    kubespray_dir: ../kubespray
  run_once: true
  register: linted

- name: Fail on errors, and write them for code scanning
  kubeadm_lint.core.kubespray_report:
    inventory: "{{ linted.inventory }}"
    sarif_dest: kubeadm-lint.sarif
  run_once: true
`
