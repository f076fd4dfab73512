package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// tests/project runs the commands whose output the manual shows. These write files, so they run in a copy.
func TestTheManualsOtherCommandsRun(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "docs/examples"), os.DirFS(filepath.Join(harness.Root(), "docs/examples"))); err != nil {
		t.Fatal(err)
	}
	for _, block := range harness.Blocks(t, "docs/cli.md", "sh") {
		command := exec.Command("bash", "-c", block)
		command.Dir, command.Env = dir, []string{"PATH=" + filepath.Dir(harness.Binary(t)) + ":" + os.Getenv("PATH")}
		if outcome := harness.Run(t, command); outcome.Status > 1 || outcome.Stderr != "" {
			t.Errorf("%s: %+v", block, outcome)
		}
	}
	for name, want := range map[string]string{"kubeadm.schema.json": "KubeletConfiguration", "kubeadm-lint.sarif": `"ruleId": "unknown-field"`} {
		if !strings.Contains(harness.Read(t, filepath.Join(dir, name)), want) {
			t.Errorf("%s lacks %s", name, want)
		}
	}
}

func TestTheLintModuleTakesPathsInItsIgnoreListAndPatterns(t *testing.T) {
	dir := t.TempDir()
	harness.Write(t, filepath.Join(dir, "kubelet.yaml"), rule.Kubelet+"one: 1\ntwo: 2\n")
	harness.Write(t, filepath.Join(dir, "old/kubelet.yaml"), rule.Kubelet+"three: 3\n")
	var output lintOutput
	callModule(t, "lint", map[string]any{"path": dir, "ignore_rules": []string{"unknown-field@one"}, "exclude": []string{"old"}}).Decode(t, &output)
	if len(output.Findings) != 1 || output.Findings[0].Path != "two" {
		t.Errorf("got %+v", output.Findings)
	}
}
