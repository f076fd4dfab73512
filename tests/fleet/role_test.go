package fleet

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

const stale = `{"table": ["preflight passed on 2 hosts"]}`

func TestHostsThatCannotBeCheckedFail(t *testing.T) {
	onEachVersion(t, func(t *testing.T, a *harness.Ansible) {
		hosts := startHosts(t, "cp1", "lost-file", "undefined")
		a.Inventory = harness.Group("kube_control_plane", hosts[0]) + harness.Group("kube_node", hosts[1:]...) +
			"gone ansible_host=198.51.100.1 ansible_port=1\nlost-file kubeadm_lint_config=/nowhere.yaml\nundefined kube_apiserver_port=6443 ip=\"{{ 1 / 0 }}\"\n" +
			variables + "kubeadm_ignore_preflight_errors=all\n"
		// A shell that has not started Ansible, as in a CI runner, leaves another directory in PWD.
		a.Env = append(a.Env, "PWD=/run")

		played := a.PlayFile(t, playbook, "-e", "kubeadm_lint_report_file=report.json")
		expectRows(t, played, "fail NotChecked gone: Connection refused", "fail NotChecked lost-file: /nowhere.yaml", "fail NotChecked undefined: by zero")
		played.Result(t, stop, "cp1").Expect(t, "ok")
		played.Result(t, stop, "gone").Expect(t, "unreachable")
		played.Result(t, stop, "lost-file").Expect(t, "failed", "/nowhere.yaml")
		const verdict = "preflight failed on 3 of 4 hosts (1 init, not checked: gone, lost-file, undefined)"
		if !strings.Contains(played.Stdout, verdict) || !strings.Contains(harness.Read(t, filepath.Join(a.Dir, "report.json")), verdict) {
			t.Errorf("the table or the report lacks %q:\n%s", verdict, played.Stdout)
		}
	})
}

func TestRunsThatCheckNothingFail(t *testing.T) {
	t.Parallel()
	a := harness.NewAnsible(t, harness.OldestAnsible)
	const two = "[kube_node]\na ansible_connection=local\nb ansible_connection=local\n"
	free := harness.Write(t, filepath.Join(a.Dir, "free.yml"), "- {hosts: all, strategy: free, gather_facts: false, roles: [kubeadm_lint.core.preflight]}")
	for name, c := range map[string]struct{ inventory, playbook, argument, want string }{
		"no inventory":    {"", playbook, "--diff", "no host to check"},
		"empty groups":    {"bastion\n[kube_node]\n", playbook, "--diff", "no host to check"},
		"limited to none": {"bastion\n" + two, playbook, "--limit=bastion", "no host to check"},
		"misspelt group":  {two, playbook, "-ekubeadm_lint_control_plane_group=mastres", "has no such group"},
		"wrong port":      {two, playbook, "-ekubeadm_lint_extra_ports=8472/upd", "is not a port"},
		"strategy free":   {two, free, "--diff", "'strategy: linear'"},
	} {
		a.Inventory = c.inventory
		report := harness.Write(t, filepath.Join(a.Dir, "report.json"), stale)
		played := a.PlayFile(t, c.playbook, c.argument, "-e", "ansible_become=false kubeadm_lint_report_file="+report)
		if played.Status == 0 || !strings.Contains(played.Stdout, c.want) {
			t.Errorf("%s: exit %d, and want %q in:\n%s", name, played.Status, c.want, played.Output())
		}
		if _, err := os.Stat(report); err == nil {
			t.Errorf("%s: the earlier report is still there", name)
		}
	}
}

func TestAnotherInventorysControlPlane(t *testing.T) {
	t.Parallel()
	a := harness.NewAnsible(t, harness.NewestAnsible)
	if !harness.Isolate(t) {
		return
	}
	hosts := startHosts(t, "one", "two")
	a.Inventory = harness.Group("k8s_masters", hosts[0]) + harness.Group("workers", hosts[1]) + variables
	played := a.PlayFile(t, playbook)
	expectRows(t, played, "warn HostRoles : the group k8s_masters was taken for the control plane")
	if inits := reportOf(t, played).Operations["init"]; !slices.Equal(inits, []string{"one"}) {
		t.Errorf("%q are checked for an init", inits)
	}

	a.Inventory = harness.Group("brains", hosts[0]) + harness.Group("workers", hosts[1]) + variables
	expectRows(t, a.PlayFile(t, playbook, "-e", "kubeadm_lint_network=false"), "warn HostRoles one,two: set kubeadm_lint_control_plane_group")
}
