// Package cli_test runs the built binary as a user does.
package cli_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func TestScripts(t *testing.T) {
	bin := filepath.Dir(harness.Binary(t))
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/scripts",
		RequireExplicitExec: true,
		UpdateScripts:       os.Getenv("UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", bin+string(os.PathListSeparator)+env.Getenv("PATH"))
			// With a version given, a kubeadm on this machine has no say.
			env.Setenv("KUBEADM_LINT_KUBERNETES_VERSION", "1.34")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status},
	})
}

// status is "status N ARG...": kubeadm-lint has to end with exactly that exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec("kubeadm-lint", args[1:]...)
	got := 0
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// run runs kubeadm-lint in a directory.
func run(tb testing.TB, dir string, args ...string) harness.Outcome {
	tb.Helper()
	command := exec.Command(harness.Binary(tb), args...)
	command.Dir = dir
	return harness.Run(tb, command)
}
