package cluster_test

import (
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func TestModules(t *testing.T) {
	controllers := map[string]*harness.Ansible{}
	for _, version := range harness.AnsibleVersions() {
		controllers[version] = harness.NewAnsible(t, version)
	}
	c := startCluster(t, harness.Reference)
	if c == nil {
		return
	}
	tests := map[string]func(*testing.T){}
	for version, a := range controllers {
		a.Inventory = "[kube_control_plane]\nnode1 ansible_connection=local kube_version=" + c.Version + "\n[kube_node]\nnode1\n"
		tests[version] = func(t *testing.T) { c.modulesWork(t, a) }
	}
	tests["the page's playbooks"] = func(t *testing.T) { c.pagesPlaybooksWork(t, controllers[harness.NewestAnsible]) }
	c.subtests(t, tests)
}

const playbook = `
- hosts: node1
  gather_facts: false
  ignore_errors: true
  tasks:
    - {name: warned, kubeadm_lint.core.upgrade_check: {target: v1.34.3, kubeadm_ignore_preflight_errors: [[CoreDNSMigration, ""], []]}}
    - {name: skippable, kubeadm_lint.core.upgrade_check: {config: FORCING}}
    - {name: forced, kubeadm_lint.core.upgrade_check: {config: FORCING, force: true}}
    - {name: mandatory, kubeadm_lint.core.upgrade_check: {target: 1.34.3, cluster_version: 1.32.0, kubelet_version: 1.30.1, force: true}}

    - {name: checked, kubeadm_lint.core.kubelet_config: {}, check_mode: true}
    - {name: raced, kubeadm_lint.core.kubelet_config: {kubeconfig: RACING}}
    - {name: again, kubeadm_lint.core.kubelet_config: {}}
    - {name: unreachable, kubeadm_lint.core.kubelet_config: {kubeconfig: CLOSED}}
    - {name: refused, kubeadm_lint.core.kubelet_config: {desired: {maxPod: 1}}}
    - {name: stored, kubeadm_lint.core.kubelet_config: {desired: "{{ lookup('file', 'DESIRED') }}"}}
    - {name: consistent, kubeadm_lint.core.kubelet_config: {desired: "{{ lookup('file', 'DESIRED') | from_yaml }}"}, check_mode: true}
    - {name: drifted, kubeadm_lint.core.kubelet_config: {desired: {syncFrequency: 80s, staticPodURL: null}}, check_mode: true}

    - {name: upload, ansible.builtin.command: kubeadm init phase upload-config kubelet --config WHOLE}
    - {name: uploaded, kubeadm_lint.core.kubelet_config: {desired: "{{ lookup('file', 'DESIRED') }}"}}
`

func (c *testCluster) modulesWork(t *testing.T, a *harness.Ansible) {
	const desired = kubeletHeader + desiredSecrets + "syncFrequency: 90s\n"
	played := a.Play(t, strings.NewReplacer(
		"FORCING", upgradeFile(t, "v1.34.4, forceUpgrade: true"),
		"RACING", c.racing(t, "maxPods: 77\n"),
		"CLOSED", kubeconfig(t, "server: 'https://127.0.0.1:1'", ""),
		"DESIRED", tempFile(t, desired),
		"WHOLE", tempFile(t, c.config("---\n"+desired)),
	).Replace(playbook), "--diff").MustPass(t)
	for task, want := range map[string][]string{
		"warned":      {"ok", "may start", "leaked-resolv-conf", "the check passes"},
		"skippable":   {"failed", "without force", "these errors: kubeadm-patch-older"},
		"forced":      {"ok", "forced: kubeadm v1.34.3 is older"},
		"mandatory":   {"failed", "step 2, to 1.34", "old-kubelet"},
		"checked":     {"changed", "needs a change"},
		"raced":       {"changed", `maxPods: 77\n`},
		"again":       {"ok"},
		"unreachable": {"failed", "is unreachable"},
		"refused":     {"failed", "unknown-field"},
		"stored":      {"changed", "maxPods: 77 -"},
		"consistent":  {"ok"},
		"upload":      {"changed"},
		"uploaded":    {"ok"},
		"drifted":     {"changed", "needs a change in 2 fields"},
	} {
		result := played.Result(t, task, "node1")
		result.Expect(t, want[0], want[1:]...)
		expectNoSecret(t, string(result.JSON))
	}
	if expectNoSecret(t, played.Output()); !strings.Contains(played.Stdout, "\n-"+leak) {
		t.Errorf("no diff shows the leak:\n%s", played.Stdout)
	}
	if got := c.document(t, kubeapi.KubeletConfiguration); !strings.Contains(got, "zq9-new-header") || strings.Contains(got, leak) {
		t.Errorf("the ConfigMap holds\n%s", got)
	}
}

func (c *testCluster) pagesPlaybooksWork(t *testing.T, a *harness.Ansible) {
	plays := ""
	for _, block := range harness.Blocks(t, "docs/day-two.md", "yaml") {
		// The play about the leak goes first, since storing any setting removes the leak too.
		if strings.Contains(block, "node_config:") {
			plays = block + plays
		} else {
			plays += block
		}
	}
	played := a.Play(t, plays).MustPass(t)
	played.Result(t, "Remove it from the ConfigMap", "node1").Expect(t, "changed")
	played.Result(t, "Mend the nodes that have inherited it", "node1").Expect(t, "changed", "backup_file")
	played.Result(t, "Store the kubelets' settings", "node1").Expect(t, "changed", "1m30s")
	played.Result(t, "Stop before anything is touched", "node1").Expect(t, "ok", "may start")
	if log := harness.Read(t, systemctlLog); !strings.HasSuffix(log, "restart kubelet\n") || strings.Contains(harness.Read(t, nodeConfig), leak) {
		t.Errorf("the kubelet was not restarted on a mended file:\n%s", log)
	}
}
