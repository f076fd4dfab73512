package kubespray

import (
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func TestPage(t *testing.T) {
	if a := harness.NewAnsible(t, harness.NewestAnsible); harness.Isolate(t) {
		followThePage(t, standIn(t, a))
	}
}

// followThePage runs the commands of docs/kubespray.md as they stand, for one host, and then kubespray's tasks with the hook.
func followThePage(t *testing.T, c checkout) {
	harness.Need(t, "perl")
	host := harness.StartHost(t, "node1")
	// sudo's PATH lacks bin_dir, as on RHEL.
	host.Shell(t, `mkdir -p /etc/kubernetes; echo 'Defaults secure_path=/sbin:/bin:/usr/sbin:/usr/bin' > /etc/sudoers.d/path`)
	c.write(t, hostsFile, harness.Group("kube_control_plane", host)+"[etcd]\nnode1\n[kube_node]\nnode1\n[k8s_cluster]\nnode1\n")
	c.write(t, inventory+"/host_vars/node1.yml", "kubeadm_lint_link_dir: ''\n")
	c.Env = append(c.Env, "ANSIBLE_ROLES_PATH="+c.path("roles"))

	for i, script := range harness.Blocks(t, "docs/kubespray.md", "sh") {
		done := c.Shell(t, c.Dir, script)
		// The first checks the host, and whether that passes depends on this machine.
		if i == 0 && !strings.Contains(done.Stdout, "Inventory: 0 errors") || i > 0 && done.Status != 0 {
			t.Fatalf("%s: exit %d\n%s%s", script, done.Status, done.Stdout, done.Stderr)
		}
	}
	if !strings.Contains(harness.Read(t, c.path("kubeadm-lint.sarif")), `"executionSuccessful": true`) {
		t.Error("the SARIF file does not tell of a run")
	}
	expectTheHookToWork(t, c)
}

func expectTheHookToWork(t *testing.T, c checkout) {
	const (
		upgrade     = "extra_playbooks/upgrade-only-k8s.yml"
		install     = "*Validating arguments*kubeadm-lint*"
		kubeletTask = "*kubelet api version*"
		badFlag     = `{"kubelet_custom_flags": ["--container-runtime=remote"]}`
	)
	// The tasks before the kubelet's download and install, so these runs leave them out and give what they would compute.
	c.write(t, "computed.yml", "{main_ip: 10.3.0.1, main_ips: [10.3.0.1]}")
	run := func(from string, args ...string) string {
		args = append([]string{"-i", hostsFile, "--become", "--tags", "kubelet", "--skip-tags", "upgrade", "--start-at-task", from, "-e", "@computed.yml"}, args...)
		return c.PlayFile(t, upgrade, args...).Output()
	}
	expect := func(output, want, unwanted string) {
		t.Helper()
		if !strings.Contains(output, want) || strings.Contains(output, unwanted) {
			t.Errorf("want %q and not %q in:\n%s", want, unwanted, output)
		}
	}
	expect(run(kubeletTask, "-e", "kubelet_max_pods=100"), "changed: [node1]", "kubeadm_lint_validate")
	expect(run(install, "-e", badFlag), "[unknown-flag]", "undefined")
	expect(run(kubeletTask, "-e", "kubelet_max_pods=-5"), "-5 is out of range", "undefined")
	expect(run(install, "-e", badFlag, "-e", "kubeadm_config_validate_enabled=false"), "changed: [node1]", "[unknown-flag]")
	expect(c.PlayFile(t, "reset.yml", "-i", hostsFile, "--list-tasks").MustPass(t).Stdout, "play #1", "kubeadm_lint")

	hooks := harness.Must(t, "grep", "-rh", "validate:", c.path("roles/kubernetes"))
	expect(hooks, "patch_hook", "kubeadm config validate")
}
