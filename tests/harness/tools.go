// Package harness gives the end-to-end tests the built product, the real programs and private namespaces to run them in.
package harness

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

// Packaged lists the Kubernetes versions that conda-forge has, oldest first.
var Packaged = []string{"1.30.3", "1.31.4", "1.32.3", "1.33.4", "1.34.3"}

// Built lists the versions that are compiled from their Go modules, which takes minutes. Only Full runs use them.
var Built = []string{"1.35.12", "1.36.8", "1.37.3", "1.38.0-rc.0"}

// Reference is the version that benchmarks compare with, and that tests use when any will do.
const Reference = "1.34.3"

// Full reports whether to run whole sweeps on every release, as `make test-full` does, in place of a seeded sample.
func Full() bool { return os.Getenv("KUBEADM_LINT_TEST_FULL") != "" }

// Root returns the checkout's top directory.
func Root() string { return root }

// root is found before a test can change directory. Every package that uses the harness lies below tests.
var root = func() string {
	dir, _ := os.Getwd()
	for filepath.Base(dir) != "tests" && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	return filepath.Dir(dir)
}()

// Unavailable skips a test that this machine cannot run. .ci/run allows no skip, so there it fails.
func Unavailable(tb testing.TB, why string) {
	tb.Helper()
	if os.Getenv("KUBEADM_LINT_TEST_NO_SKIP") != "" {
		tb.Fatal(why)
	}
	tb.Skip(why)
}

// Binary returns the path of bin/kubeadm-lint, brought up to date.
func Binary(tb testing.TB) string {
	tb.Helper()
	if err := build(); err != nil {
		tb.Fatal(err)
	}
	return filepath.Join(Root(), "bin", "kubeadm-lint")
}

var build = sync.OnceValue(func() error {
	if isolated() {
		return nil
	}
	return locked(Root(), func() error { return run(Root(), "make", "build") })
})

// Program returns the path of a real kubeadm, kubelet, kube-proxy or control-plane program. Run it only after Isolate.
func Program(tb testing.TB, name, version string) string {
	tb.Helper()
	if slices.Contains(Packaged, version) {
		return filepath.Join(Conda(tb, "kubernetes-"+version, "kubernetes-server="+version), name)
	}
	path := filepath.Join(toolsDir(), "kubernetes-"+version, "bin", name)
	release := strings.Join(strings.Split(version, ".")[:2], ".")
	fetch(tb, path, func() error {
		return run(filepath.Join(Root(), "tools", "catalog"), "go", "run", ".", "build", release, name, path)
	})
	return path
}

// Etcd returns the path of an etcd that serves every release's API server.
func Etcd(tb testing.TB) string {
	tb.Helper()
	return filepath.Join(Conda(tb, "etcd", "etcd=3.4.16"), "etcd")
}

// Conda installs packages from conda-forge into an environment of their own, and returns its bin directory.
func Conda(tb testing.TB, name string, packages ...string) string {
	tb.Helper()
	prefix := filepath.Join(toolsDir(), name)
	done := filepath.Join(prefix, "conda-meta", "complete")
	if _, err := os.Stat(done); err != nil {
		if _, err := exec.LookPath("micromamba"); err != nil {
			Unavailable(tb, "needs micromamba to fetch "+strings.Join(packages, " "))
		}
	}
	fetch(tb, done, func() error {
		args := append([]string{"create", "-q", "-y", "-p", prefix, "--override-channels", "-c", "conda-forge"}, packages...)
		// Environments share micromamba's cache of packages.
		err := locked("micromamba", func() error { return run("", "micromamba", args...) })
		return errors.Join(err, os.WriteFile(done, nil, 0o644))
	})
	return filepath.Join(prefix, "bin")
}

// Need expects programs from the system's packages, which `make test` installs on Debian when it runs as root.
func Need(tb testing.TB, programs ...string) {
	tb.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			Unavailable(tb, "needs "+program+": see tests/debian-packages.txt")
		}
	}
}

func toolsDir() string {
	if dir := os.Getenv(toolsVariable); dir != "" {
		return dir
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	return filepath.Join(cache, "kubeadm-lint", "tools")
}

const toolsVariable = "KUBEADM_LINT_TEST_TOOLS"

// fetch makes a file once, though test packages run side by side.
func fetch(tb testing.TB, path string, create func() error) {
	tb.Helper()
	missing := func() bool {
		_, err := os.Stat(path)
		return errors.Is(err, fs.ErrNotExist)
	}
	if !missing() {
		return
	}
	if isolated() {
		tb.Fatalf("%s is missing: ask for it before Isolate, while there is a network", path)
	}
	err := locked(path, func() error {
		if missing() {
			if err := create(); err != nil {
				return errors.Join(err, os.RemoveAll(path))
			}
		}
		return nil
	})
	if err != nil {
		tb.Fatal(err)
	}
}

// locked lets one process at a time work on the named thing.
func locked(name string, work func() error) error {
	dir := filepath.Join(toolsDir(), "locks")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	lock, err := os.Create(filepath.Join(dir, fmt.Sprintf("%.8x", sha256.Sum256([]byte(name)))))
	if err != nil {
		return err
	}
	defer lock.Close()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return err
	}
	return work()
}

// Release returns the minor of one of the versions above.
func Release(text string) catalog.Release {
	release, _ := version.ParseRelease(text)
	return release
}
