package cli_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

type lintOutput struct{ Findings []finding.Finding }

func TestManyFilesKeepTheirOrderAndTextIsCapped(t *testing.T) {
	const files = 300
	dir := t.TempDir()
	for i := range files {
		// Files of unequal size finish out of turn.
		harness.Write(t, filepath.Join(dir, fmt.Sprintf("%03d.yaml", i)), rule.Kubelet+"noSuchField: 1\n"+strings.Repeat("# padding\n", i%7*300))
	}
	var output lintOutput
	run(t, dir, "--kubernetes-version", "1.34", "--format", "json", ".").Decode(t, &output)
	if len(output.Findings) != files {
		t.Fatalf("JSON has %d findings, want %d", len(output.Findings), files)
	}
	for i, f := range output.Findings {
		if want := fmt.Sprintf("%03d.yaml", i); f.File != want {
			t.Fatalf("finding %d is of %s, want %s", i, f.File, want)
		}
	}
	lines := strings.SplitAfter(run(t, dir, "--kubernetes-version", "1.34", ".").Stdout, "\n")
	want := "and 100 more findings; --format json has them all\n300 errors, 0 warnings in 300 files\n"
	if got := strings.Join(lines[min(report.MostLines, len(lines)):], ""); got != want {
		t.Errorf("after %d lines, text has %q", report.MostLines, got)
	}
}

// BenchmarkThousandFiles takes the real v1beta4 files of the corpus that the reference kubeadm accepts, over and over.
func BenchmarkThousandFiles(b *testing.B) {
	const files = 1000
	kubeadm, binary := harness.Program(b, "kubeadm", harness.Reference), harness.Binary(b)
	if !harness.Isolate(b) {
		return
	}
	validate := func(path string) error { return exec.Command(kubeadm, "config", "validate", "--config", path).Run() }
	var texts, paths []string
	for _, file := range harness.CorpusFiles(b) {
		text := harness.Read(b, file.Path)
		isReal := strings.HasPrefix(file.Name, "real/") && file.Expect == "clean" && file.Version == harness.Reference
		if isReal && strings.Contains(text, "kubeadm.k8s.io/v1beta4") && validate(file.Path) == nil {
			texts = append(texts, text)
		}
	}
	dir := b.TempDir()
	for i := range files {
		paths = append(paths, harness.Write(b, filepath.Join(dir, fmt.Sprintf("%04d.yaml", i)), texts[i%len(texts)]))
	}
	times := harness.Race(b, func() {
		harness.Must(b, binary, append([]string{"--kubernetes-version", harness.Reference}, paths...)...)
	}, func() {
		for _, path := range paths {
			if err := validate(path); err != nil {
				b.Fatal(path, err)
			}
		}
	})
	harness.Record(b, harness.TimeRow("1,000 files in one call", times[0], "`kubeadm config validate` in a loop", times[1], "50x"))
}
