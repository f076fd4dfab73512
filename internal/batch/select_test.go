package batch_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/kubeadm-lint/kubeadm-lint/internal/batch"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func newLinter(t *testing.T) *lint.Linter {
	t.Helper()
	linter, err := lint.New(lint.Options{KubernetesVersion: "1.34"})
	if err != nil {
		t.Fatal(err)
	}
	return linter
}

// Every file under broken/ has to get an error, and every file under foreign/ has to be passed over.
func TestADirectoryAndPreCommitTellBrokenFilesFromForeignOnes(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/tree.txtar")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	var paths []string
	foreign := 0
	for _, file := range archive.Files {
		write(t, file.Name, string(file.Data))
		if paths = append(paths, file.Name); strings.HasPrefix(file.Name, "foreign/") {
			foreign++
		}
	}
	for how, paths := range map[string][]string{"directory": {"."}, "pre-commit": paths} {
		run := batch.Lint(newLinter(t), paths, batch.Options{KnownOnly: how == "pre-commit"})
		for _, file := range archive.Files {
			i := slices.IndexFunc(run.Findings, func(f finding.Finding) bool { return f.File == file.Name && f.Severity == finding.Error })
			if (i >= 0) != strings.HasPrefix(file.Name, "broken/") {
				t.Errorf("%s: %s has an error: %t", how, file.Name, i >= 0)
			}
		}
		if run.PassedOver != foreign || len(run.Failures) > 0 {
			t.Errorf("%s: %d files were passed over, want %d; failures: %q", how, run.PassedOver, foreign, run.Failures)
		}
	}
}

func TestARunKeepsOneErrorOfEachFilePastItsLimit(t *testing.T) {
	dir := t.TempDir()
	const each, whole = rule.MostReports - 1, finding.MostCollected / rule.MostReports
	for name := range strings.SplitSeq("abcdefg", "") {
		write(t, filepath.Join(dir, name+".yaml"), rule.Cluster+"clusterName: None\napiServer:\n  certSANs:\n"+strings.Repeat("    - []\n", each-1))
	}
	run := batch.Lint(newLinter(t), []string{dir}, batch.Options{})
	if len(run.Findings) != whole*each+2 || run.Omitted != 2*(each-1) {
		t.Fatalf("%d findings were kept and %d left out", len(run.Findings), run.Omitted)
	}
	if last := run.Findings[whole*each+1]; filepath.Base(last.File) != "g.yaml" || last.Severity != finding.Error {
		t.Errorf("the last file has %+v", last)
	}
}
