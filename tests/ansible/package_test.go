package ansible

import (
	"debug/elf"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubeadm-lint/kubeadm-lint/internal/build"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

const (
	tarballName = "kubeadm_lint-core-" + build.Version + ".tar.gz"
	inPath      = "ansible_collections/kubeadm_lint/core"
)

// makeCollection builds the checkout's tarball with all its platforms, which also checks the sizes.
// Isolated runs inherit the variable, and so don't build it again.
func makeCollection(t testing.TB) string {
	const variable = "KUBEADM_LINT_TEST_PACKED"
	checkout := harness.Root()
	if os.Getenv(variable) != checkout {
		harness.Must(t, "make", "-C", checkout, "collection")
		if err := os.Setenv(variable, checkout); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(checkout, "dist", tarballName)
}

// commitCheckout makes a git repository of the checkout as it is now.
func commitCheckout(t *testing.T) string {
	harness.Need(t, "git")
	repository := filepath.Join(t.TempDir(), "kubeadm-lint.git")
	harness.Must(t, "git", "init", "-q", "--bare", repository)
	git := []string{"-C", harness.Root(), "--git-dir", repository, "--work-tree", ".", "-c", "user.name=test", "-c", "user.email=test@example.com"}
	harness.Must(t, "git", append(git, "add", "-A")...)
	harness.Must(t, "git", append(git, "commit", "-q", "--no-gpg-sign", "--no-verify", "-m", "Test")...)
	return repository
}

// forgetBuilds gives the controller an empty cache of built binaries, and leaves Go its own.
func forgetBuilds(t *testing.T, a *harness.Ansible) {
	a.Env = append(a.Env, "XDG_CACHE_HOME="+t.TempDir(), "GOCACHE="+strings.TrimSpace(harness.Must(t, "go", "env", "GOCACHE")))
}

// installFresh gives the controller a collection of its own, and returns its directory.
func installFresh(t *testing.T, a *harness.Ansible, source ...string) string {
	dir := t.TempDir()
	forgetBuilds(t, a)
	a.Env = append(a.Env, "ANSIBLE_COLLECTIONS_PATH="+dir)
	mustRun(t, a, "ansible-galaxy", append([]string{"collection", "install"}, source...)...)
	return filepath.Join(dir, inPath)
}

func TestTarball(t *testing.T) {
	a, tarball := harness.NewAnsible(t, harness.NewestAnsible), makeCollection(t)
	if !harness.Isolate(t) {
		return
	}
	repository, clone := commitCheckout(t), t.TempDir()
	harness.Must(t, "git", "clone", "-q", repository, clone)
	// The manual's commands build the collection, install it and run its example.
	a.Env = append(a.Env, "ANSIBLE_COLLECTIONS_PATH="+t.TempDir())
	for _, block := range harness.Blocks(t, "docs/ansible.md", "sh") {
		if got := a.Shell(t, clone, block); got.Status != 0 || !strings.Contains(got.Stdout, movedTo) {
			t.Fatalf("%s%+v", block, got)
		}
	}
	if harness.Read(t, tarball) != harness.Read(t, filepath.Join(clone, "dist", tarballName)) {
		t.Error("a clone of the same commit gives another tarball")
	}

	fromGit := installFresh(t, a, "git+file://"+repository)
	fromTarball := installFresh(t, a, tarball)
	mustRun(t, a, "ansible-galaxy", "collection", "verify", "--offline", "kubeadm_lint.core")
	want := append(filesIn(t, fromGit), "THIRD-PARTY-NOTICES", "libexec/build-id",
		"libexec/kubeadm_lint_darwin_arm64", "libexec/kubeadm_lint_linux_amd64", "libexec/kubeadm_lint_linux_arm64")
	slices.Sort(want)
	if diff := cmp.Diff(want, filesIn(t, fromTarball)); diff != "" {
		t.Errorf("galaxy.yml's build_ignore (-) and tools/collection (+) disagree on what ships:\n%s", diff)
	}

	notices := harness.Read(t, filepath.Join(fromTarball, "THIRD-PARTY-NOTICES"))
	for line := range strings.Lines(harness.Must(t, "go", "version", "-m", filepath.Join(fromTarball, "libexec"))) {
		if fields := strings.Fields(line); fields[0] == "dep" && !strings.Contains(notices, "===== "+fields[1]+" "+fields[2]+":") {
			t.Errorf("the notices lack %s", fields[1])
		}
	}
	for _, name := range []string{"Go: LICENSE", ": NOTICE", ": LICENSE-BSD", ": LICENSE.libyaml"} {
		if !strings.Contains(notices, name+" =====") {
			t.Errorf("the notices lack %q", name)
		}
	}
}

func filesIn(t *testing.T, dir string) (names []string) {
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	slices.Sort(names)
	return names
}

// TestHookFromEachSource has kubespray's habits: no facts, any_errors_fatal, serial, and RHEL's PATH under sudo.
func TestHookFromEachSource(t *testing.T) {
	tarball := makeCollection(t)
	for name, source := range map[string]func(*testing.T) []string{
		"tarball": func(*testing.T) []string { return []string{tarball} },
		"git":     func(t *testing.T) []string { return []string{"git+file://" + commitCheckout(t)} },
		"requirements": func(t *testing.T) []string {
			requirements := "collections:\n  - name: " + tarball + "\n    type: file\n"
			return []string{"-r", harness.Write(t, filepath.Join(t.TempDir(), "requirements.yml"), requirements)}
		},
	} {
		t.Run(name, func(t *testing.T) {
			isolatedOnEachVersion(t, func(t *testing.T, a *harness.Ansible) {
				installFresh(t, a, source(t)...)
				node := startHost(t, "rhel", rhelSudo)
				local := filepath.Join(a.Dir, "100% mine")
				a.Inventory = inventoryLine(node, "dest=/etc/join.yaml hook='kubeadm-lint %s'") +
					"local ansible_connection=local ansible_become=false kubeadm_lint_link_dir='' bin_dir='" + local + "' dest='" + local + "/join.yaml'\n"

				played := a.Play(t, play(t, "hook.yml")).MustPass(t)
				for host, dest := range map[string]string{"rhel": node.Path("/etc/join.yaml"), "local": local + "/join.yaml"} {
					played.Result(t, "module", host).Expect(t, "ok")
					played.Result(t, "bad", host).Expect(t, "failed", ":8:3: error: discovery.timeout", movedTo)
					if got := harness.Read(t, dest); got != goodJoin {
						t.Errorf("%s: the bad template reached its destination:\n%s", host, got)
					}
				}
			})
		})
	}
}

// A mock uname makes a host pass for another machine.
const pretend = `printf '#!/bin/sh\necho Linux %s\n' "$1" > /usr/local/bin/uname; chmod 755 /usr/local/bin/uname`

func TestBinaryIsBuiltOnceForTheNodesPlatform(t *testing.T) {
	a := harness.NewAnsible(t, harness.NewestAnsible)
	if !harness.Isolate(t) {
		return
	}
	uname, machine := "aarch64", elf.EM_AARCH64
	if runtime.GOARCH == "arm64" {
		uname, machine = "x86_64", elf.EM_X86_64
	}
	var hosts []*harness.Host
	for _, name := range []string{"a", "b", "c"} {
		hosts = append(hosts, startHost(t, name, ""))
		hosts[len(hosts)-1].Shell(t, pretend, uname)
	}
	// The shared collection has only this machine's binary.
	a.Inventory = harness.Group("nodes", hosts...)
	forgetBuilds(t, a)

	withoutGo := *a
	withoutGo.Env = append(slices.Clone(a.Env), "PATH="+onlyPrograms(t, "ssh", "sftp"))
	withoutGo.Play(t, play(t, "role.yml"), "--limit", "a").Result(t, "Install kubeadm-lint", "a").Expect(t, "failed", "needs Go")

	readOnly := *a
	readOnly.Env = append(slices.Clone(a.Env), "XDG_CACHE_HOME=/proc/cache")
	readOnly.Play(t, play(t, "role.yml"), "--limit", "a").Result(t, "Install kubeadm-lint", "a").Expect(t, "failed", "Set XDG_CACHE_HOME")

	if played := a.Play(t, play(t, "role.yml")).MustPass(t); strings.Count(played.Stdout, "Building kubeadm-lint") != 1 {
		t.Errorf("want one build:\n%s", played.Stdout)
	}
	for _, h := range hosts {
		binary, err := elf.NewFile(strings.NewReader(harness.Read(t, h.Path("/usr/local/bin/kubeadm-lint"))))
		if err != nil || binary.Machine != machine {
			t.Errorf("%s did not get a binary for %s (%v)", h.Name, machine, err)
		}
	}
}

// onlyPrograms returns a directory with links to these programs.
func onlyPrograms(t *testing.T, names ...string) string {
	dir := t.TempDir()
	for _, name := range names {
		path, err := exec.LookPath(name)
		if err == nil {
			err = os.Symlink(path, filepath.Join(dir, name))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
