package cli_test

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// Neither has a shape or, in the fixtures, a name that gives it away. The second is too short to be searched for.
const password, shortPassword = "Hunter2Zebra", "Zq9"

func callModule(t *testing.T, name string, arguments map[string]any) harness.Outcome {
	t.Helper()
	arguments["_kubeadm_lint_module"] = name
	encoded, err := json.Marshal(arguments)
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command(harness.Binary(t), "--ansible-module")
	command.Stdin = strings.NewReader(string(encoded))
	return harness.Run(t, command)
}

func TestNoOutputShowsASecretAndFilesKeepTheirs(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/secrets.txtar")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("KUBEADM_LINT_KUBERNETES_VERSION", "1.34")
	for _, file := range archive.Files {
		dir, text := t.TempDir(), string(file.Data)
		path := harness.Write(t, filepath.Join(dir, file.Name), text)
		var all strings.Builder
		for _, outcome := range []harness.Outcome{
			run(t, dir, file.Name), run(t, dir, "--format", "sarif", file.Name), run(t, dir, "fix", "--diff", file.Name),
			run(t, dir, "migrate", "--diff", file.Name), run(t, dir, text),
			callModule(t, "lint", map[string]any{"path": path}), callModule(t, "lint", map[string]any{"path": text}),
			run(t, dir, "fix", "--format", "json", file.Name),
		} {
			all.WriteString(outcome.Stdout + outcome.Stderr)
		}
		if shown := all.String(); strings.Contains(shown, "Zebra") || strings.Contains(shown, "Hunter") || strings.Contains(shown, shortPassword) || !strings.Contains(shown, "***") {
			t.Errorf("%s: a secret is shown, or its line is not:\n%s", file.Name, shown)
		}
		if fixed := harness.Read(t, path); strings.Count(fixed, password) != strings.Count(text, password) || strings.Contains(fixed, "***") {
			t.Errorf("%s: fix wrote:\n%s", file.Name, fixed)
		}
	}
}

// The messages of upgrade-check and preflight are not masked where they are written.
func TestEveryCommandAndModuleIsMaskedOnItsWayOut(t *testing.T) {
	const address = "me:" + password + "@example.test"
	for _, outcome := range []harness.Outcome{
		run(t, "", "upgrade-check", "--target", address),
		run(t, "", "upgrade-check", "--target", address, "--format", "json"),
		callModule(t, "upgrade_check", map[string]any{"target": address}),
	} {
		if shown := outcome.Stdout + outcome.Stderr; strings.Contains(shown, password) || !strings.Contains(shown, "***@example.test") {
			t.Errorf("got %s", shown)
		}
	}
}
