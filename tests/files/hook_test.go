package files_test

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func TestTheHookTakesAsAfterTheFile(t *testing.T) {
	source := harness.Write(t, filepath.Join(t.TempDir(), "source"), "spec:\n  volumes: [{name: a, emptyDir: {}}]\n")
	// The same text adds a volume or replaces them all, and without the option it is of no known kind.
	for as, want := range map[string]int{"patch": 0, "etcd": 0, "etcd1+merge.yaml": 1, "etcd.yml": 1, "": 1, "etcd+smp": 2} {
		outcome := harness.Run(t, exec.Command(harness.Binary(t), "--kubernetes-version", "1.34", source, "--as", as))
		if outcome.Status != want {
			t.Errorf("--as %q: exit %d, want %d\n%s%s", as, outcome.Status, want, outcome.Stdout, outcome.Stderr)
		}
	}
}
