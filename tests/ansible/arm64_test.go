package ansible

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// The binaries come from the tarball that the other tests build, so nothing more is compiled.
func TestTheArm64BinaryAnswersAsTheNativeOneDoes(t *testing.T) {
	const emulator = "qemu-aarch64"
	harness.Need(t, emulator)
	tarball := makeCollection(t)
	if !harness.Isolate(t) {
		return
	}
	dir := t.TempDir()
	harness.Must(t, "tar", "-xzf", tarball, "-C", dir, "libexec")
	binary := filepath.Join(dir, "libexec", "kubeadm_lint_linux_")
	both := func(stdin string, args ...string) (native, emulated harness.Outcome) {
		run := func(words ...string) harness.Outcome {
			command := exec.Command(words[0], slices.Concat(words[1:], args)...)
			command.Dir, command.Stdin = filepath.Join(harness.Root(), "docs", "examples"), strings.NewReader(stdin)
			return harness.Run(t, command)
		}
		return run(binary + runtime.GOARCH), run(emulator, binary+"arm64")
	}

	for _, each := range []struct {
		args, stdin string
		status      int
		says        string
	}{
		{"repository/kubeadm.yaml", "", 0, ""},
		{"crash-loop.yaml", "", 1, "[unknown-gate]"},
		{"--ansible-module", `{"_kubeadm_lint_module": "lint", "path": "slips.yaml", "kubernetes_version": "1.34"}`, 0, movedTo},
	} {
		native, emulated := both(each.stdin, each.args)
		if diff := cmp.Diff(native, emulated); diff != "" || emulated.Status != each.status || !strings.Contains(emulated.Stdout, each.says) {
			t.Errorf("%s gives %+v (-native +arm64):\n%s", each.args, emulated, diff)
		}
	}

	// Some messages have the free space of the moment, so only the verdicts are compared.
	verdicts := func(outcome harness.Outcome) map[string]preflight.Status {
		var report preflight.Report
		outcome.Decode(t, &report)
		byName := map[string]preflight.Status{}
		for _, check := range report.Checks {
			byName[check.Name] = check.Status
		}
		return byName
	}
	native, emulated := both("", "preflight", "--stage=bare", "--config=kubeadm-config.yaml", "--format=json")
	if diff := cmp.Diff(verdicts(native), verdicts(emulated)); diff != "" || verdicts(emulated)["AdvertiseAddress"] != preflight.Pass {
		t.Errorf("preflight (-native +arm64):\n%s%s", diff, emulated.Stdout)
	}
}
