package ansible

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// way is how a module reaches a host.
type way int

const (
	oneCall   way = iota // the installed binary, with its arguments on stdin
	launched             // the installed binary, with its arguments in a file
	passedBy             // the installed binary says that it is another build, so ours is sent
	untouched            // nothing that is installed runs, and ours is sent
)

// spy stands in for the installed binary, and notes how it is called.
const spy = `mkdir -p "$1"
cp "$2" /run/real
install -m 666 /dev/null /run/calls
printf '#!/bin/sh\necho "$1" >> /run/calls\nexec /run/real "$@"\n' > "$1/kubeadm-lint"
chmod 755 "$1/kubeadm-lint"
cd "$1"
`

const (
	needPassword = `echo deploy:sesame | chpasswd; echo 'deploy ALL=(ALL) PASSWD: ALL' > /etc/sudoers.d/password`
	needTerminal = "echo 'Defaults requiretty' > /etc/sudoers.d/tty"
	noPipelining = "ansible_pipelining=false "

	noexecTemporary = `for dir in /tmp /var/tmp; do mount -t tmpfs -o noexec tmpfs $dir; done`
)

func TestInstalledBinaryIsUsedOnlyWhenSafe(t *testing.T) {
	cases := []struct {
		name, dir, setup, variables string
		want                        way
	}{
		{name: "plain", want: oneCall},
		{name: "default-settings", variables: noPipelining, want: oneCall},
		{name: "password", setup: needPassword, variables: "ansible_become_password=sesame", want: oneCall},
		{name: "password-default-settings", setup: needPassword, variables: noPipelining + "ansible_become_password=sesame", want: oneCall},
		{name: "unprivileged", variables: "ansible_become_user=nobody", want: oneCall},
		{name: "login-shell", variables: "ansible_become_flags=-i", want: oneCall},
		{name: "noexec", setup: noexecHomes, want: oneCall},
		{name: "odd-directory", dir: "/run/it's $here", variables: `bin_dir="/run/it's $here"`, want: oneCall},
		{name: "linked-directory", setup: "ln -s /usr/local/bin /run/link", variables: "kubeadm_lint_bin_dir=/run/link", want: oneCall},
		{name: "own", dir: "/run/home/deploy/bin", setup: "chown -R deploy .", variables: "ansible_become=false bin_dir=~/bin", want: oneCall},
		{name: "requiretty", setup: needTerminal, variables: noPipelining, want: launched},
		{name: "su", setup: "echo root:sesame | chpasswd; " + noexecHomes, variables: "ansible_become_method=su ansible_become_password=sesame", want: launched},
		{
			name: "braces", dir: "/run/{{ 6 * 7 }}", setup: `ln -s "$PWD" /run/link; ` + needTerminal,
			variables: noPipelining + "bin_dir=/run/link", want: launched,
		},
		{name: "other-build", setup: `printf '#!/bin/sh\necho 0123\n' > /run/real`, want: passedBy},
		{name: "hung", setup: `printf '#!/bin/sh\nsleep 600\n' > /run/real`, want: passedBy},
		{name: "absent-login-shell", setup: "rm kubeadm-lint", variables: "ansible_become_flags=-i", want: untouched},
		{name: "absent-unprivileged", setup: "rm kubeadm-lint", variables: "ansible_become_user=nobody", want: untouched},
		{name: "absent-noexec-tmp", setup: "rm kubeadm-lint; " + noexecTemporary, want: untouched},
		{name: "absent", setup: "rm kubeadm-lint; " + needPassword, variables: "ansible_become_password=sesame", want: untouched},
		{name: "users-file", setup: "chown deploy kubeadm-lint", want: untouched},
		{name: "group-writable", setup: "chmod g+w kubeadm-lint", want: untouched},
		{name: "open-directory", setup: "chmod o+w .", want: untouched},
		{name: "users-parent", dir: "/run/home/deploy/bin", variables: "bin_dir=/run/home/deploy/bin", want: untouched},
		{name: "link", setup: "mv kubeadm-lint /run/home/deploy; ln -s /run/home/deploy/kubeadm-lint", want: untouched},
	}
	isolatedOnEachVersion(t, func(t *testing.T, a *harness.Ansible) {
		hosts := map[string]*harness.Host{}
		for _, c := range cases {
			if c.dir == "" {
				c.dir = "/usr/local/bin"
			}
			hosts[c.name] = harness.StartHost(t, c.name)
			hosts[c.name].Shell(t, spy+c.setup, c.dir, harness.CollectionBinary(t))
			a.Inventory += inventoryLine(hosts[c.name], c.variables)
		}
		stuck := harness.StartHost(t, "noexec-absent")
		stuck.Shell(t, noexecHomes+";"+noexecTemporary)
		a.Inventory += inventoryLine(stuck, "")

		played := a.Play(t, play(t, "ways.yml")).MustPass(t)
		played.Result(t, "lint", stuck.Name).Expect(t, "failed", "noexec", "kubeadm_lint.core.install")
		for _, c := range cases {
			h := hosts[c.name]
			played.Result(t, "lint", c.name).Expect(t, "failed", "content:1:13: error")
			if got := wayTaken(t, h); got != c.want {
				t.Errorf("%s: the module went way %d, not %d", c.name, got, c.want)
			}
			if calls := h.SSHCalls(t); c.want >= passedBy && calls != 2 {
				t.Errorf("%s: sending the binary took %d ssh calls", c.name, calls)
			}
			for _, pattern := range []string{"/run/home/deploy/.ansible/tmp/*", "/run/home/root/kubeadm-lint*", "/tmp/kubeadm-lint.*"} {
				if left, _ := filepath.Glob(h.Path(pattern)); len(left) > 0 {
					t.Errorf("%s: %q is left behind", c.name, left)
				}
			}
		}
	})
}

func wayTaken(t *testing.T, h *harness.Host) way {
	switch calls := harness.Read(t, h.Path("/run/calls")); {
	case calls == "":
		return untouched
	case !strings.Contains(calls, "--ansible-module"):
		return passedBy
	case h.SSHCalls(t) > 1:
		return launched
	}
	return oneCall
}

// TestTaskKeywordsWorkEitherWay has kubeadm where sudo's PATH does not lead. Only that kubeadm makes the file an error.
func TestTaskKeywordsWorkEitherWay(t *testing.T) {
	isolatedOnEachVersion(t, func(t *testing.T, a *harness.Ansible) {
		installed, bare := harness.StartHost(t, "installed"), harness.StartHost(t, "bare")
		for _, h := range []*harness.Host{installed, bare} {
			kubeadm := harness.Write(t, h.Path("/run/kubespray/bin/kubeadm"), "#!/bin/sh\necho v1.37.0\n")
			if err := os.Chmod(kubeadm, 0o755); err != nil {
				t.Fatal(err)
			}
			h.Shell(t, rhelSudo+`; umask 077; printf %s "$1" > /etc/only-root.yaml`, deprecated)
		}
		// The binary that is sent runs from /tmp, and must not take a kubeadm from there.
		bare.Shell(t, `mount -t tmpfs tmpfs /tmp; printf '#!/bin/sh\necho v1.30.0\n' > /tmp/kubeadm; chmod 755 /tmp/kubeadm`)
		installed.Shell(t, `cp "$1" /run/kubespray/bin/kubeadm-lint; `+noexecHomes, harness.CollectionBinary(t))
		a.Inventory = harness.Group("nodes", installed, bare)

		played := a.Play(t, play(t, "keywords.yml")).MustPass(t)
		for _, host := range []string{"installed", "bare"} {
			played.Result(t, "become", host).Expect(t, "failed", "only-root.yaml:1:13: error")
			played.Result(t, "no become", host).Expect(t, "failed", "permission denied")
			played.Result(t, "no_log", host).Expect(t, "ok", "censored")
			played.Result(t, "async", host).Expect(t, "ok", `"findings": []`, "ansible_job_id")
		}
		played.Result(t, "delegated", "localhost").Expect(t, "failed", "only-root.yaml:1:13: error")
		if strings.Contains(played.Output(), "is deprecated") {
			t.Errorf("no_log shows a warning:\n%s", played.Output())
		}
	})
}
