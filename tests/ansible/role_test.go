package ansible

import (
	"os"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func TestInstallRole(t *testing.T) {
	const standard = `"/usr/local/bin/kubeadm-lint %s"`
	cases := []struct {
		name, setup, variables string
		// link is where /usr/bin/kubeadm-lint should lead, and notice what the role should say.
		hook, link, notice string
	}{
		{name: "debian", hook: standard},
		{name: "rhel", setup: rhelSudo + ";" + noexecHomes, hook: standard, link: "/usr/local/bin/kubeadm-lint"},
		{
			name: "moved", setup: rhelSudo + "; ln -s /bin/true /usr/bin/kubeadm-lint",
			variables: `bin_dir="/run/100% new/bin/" kubeadm_lint_ignore_rules=unknown-field,unknown-kind`,
			hook:      `"'/run/100%% new/bin/kubeadm-lint' --ignore-rules unknown-field,unknown-kind %s"`, link: "/run/100% new/bin/kubeadm-lint",
		},
		{name: "packaged", setup: rhelSudo + "; cp /bin/true /usr/bin/kubeadm-lint", hook: standard, notice: "comes first on PATH"},
		{name: "read-only", setup: rhelSudo + "; mount -o remount,bind,ro /usr/bin", hook: standard, notice: "no link can be made"},
	}
	isolatedOnEachVersion(t, func(t *testing.T, a *harness.Ansible) {
		hosts := map[string]*harness.Host{}
		for _, c := range cases {
			hosts[c.name] = startHost(t, c.name, c.setup)
			a.Inventory += inventoryLine(hosts[c.name], c.variables)
		}

		a.Play(t, play(t, "role.yml"), "--check", "--limit", "moved").MustPass(t).Result(t, "Install kubeadm-lint", "moved").Expect(t, "changed")
		if _, err := os.Stat(hosts["moved"].Path("/run/100% new")); err == nil {
			t.Error("check mode made the directory")
		}

		first := a.Play(t, play(t, "role.yml")).MustPass(t)
		for _, c := range cases {
			first.Result(t, "hook", c.name).Expect(t, "ok", c.hook)
			if link, _ := os.Readlink(hosts[c.name].Path("/usr/bin/kubeadm-lint")); link != c.link {
				t.Errorf("%s: the link leads to %q, not %q", c.name, link, c.link)
			}
			notice := first.Result(t, "Say that a bare kubeadm-lint will not run this copy", c.name)
			if c.notice == "" {
				notice.Expect(t, "skipped")
			} else {
				notice.Expect(t, "ok", c.notice)
			}
		}

		calls := hosts["moved"].SSHCalls(t)
		second := a.Play(t, play(t, "role.yml"), "--limit", "rhel,moved", "-e", "ansible_python_interpreter=/nonexistent").MustPass(t)
		if calls = hosts["moved"].SSHCalls(t) - calls; calls != 1 {
			t.Errorf("a second run took %d ssh calls", calls)
		}
		if strings.Contains(second.Stdout, "changed: ") {
			t.Errorf("a second run changed something:\n%s", second.Stdout)
		}

		hosts["debian"].Shell(t, "echo >> /usr/local/bin/kubeadm-lint")
		hosts["rhel"].Shell(t, "chmod g+w /usr/local/bin/kubeadm-lint")
		third := a.Play(t, play(t, "role.yml"), "--limit", "debian,rhel").MustPass(t)
		for _, host := range []string{"debian", "rhel"} {
			third.Result(t, "Install kubeadm-lint", host).Expect(t, "changed")
		}
	})
}
