package files_test

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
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

func TestRealProjectsComponentFilesGetTheirVerdicts(t *testing.T) {
	judged := 0
	for _, file := range harness.CorpusFiles(t) {
		if !strings.HasPrefix(file.Name, "real/") || input.Parse(file.Path, []byte(harness.Read(t, file.Path)), "").ByKubeadm {
			continue
		}
		judged++
		outcome := harness.Run(t, exec.Command(harness.Binary(t), "--kubernetes-version", file.Version, file.Path))
		if allowed := map[string][]int{"clean": {0}, "error": {1}, "open": {0, 1}}[file.Expect]; !slices.Contains(allowed, outcome.Status) {
			t.Errorf("%s is labelled %s: exit %d\n%s%s", file.Name, file.Expect, outcome.Status, outcome.Stdout, outcome.Stderr)
		}
	}
	if judged == 0 {
		t.Error("the corpus has no component files")
	}
}
