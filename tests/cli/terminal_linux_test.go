package cli_test

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// onTerminal returns what a command shows on a pseudo-terminal.
func onTerminal(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	must(err)
	defer screen.Close()
	must(unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	must(err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	must(err)
	command.Stdout, command.Stderr = terminal, terminal
	must(command.Start())
	must(terminal.Close())
	shown, _ := io.ReadAll(screen) // it ends with an error, once the command has closed its side
	_ = command.Wait()             // the scripts test exit statuses
	return strings.ReplaceAll(string(shown), "\r\n", "\n")
}

func TestTerminal(t *testing.T) {
	dir := t.TempDir()
	harness.Write(t, filepath.Join(dir, "clean.yaml"), rule.Kubelet)
	harness.Write(t, filepath.Join(dir, "bad.yaml"), rule.Kubelet+"maxPods: '110'\n")
	harness.Write(t, filepath.Join(dir, "secret.yaml"), rule.Init+"bootstrapTokens: [{token: abcdef.0123456789abcdef, ttl: \"\\e[2J\"}]\n")
	show := func(environment string, args ...string) string {
		command := exec.Command(harness.Binary(t), args...)
		command.Dir, command.Env = dir, []string{"TERM=xterm", "KUBEADM_LINT_KUBERNETES_VERSION=1.34", environment}
		return onTerminal(t, command)
	}

	plain := show("NO_COLOR=1", "bad.yaml")
	excerpt := " --> bad.yaml:3:10\n3 | maxPods: '110'\n  |          ^\n  = "
	if !strings.HasPrefix(plain, "error[wrong-type]: maxPods: ") || !strings.Contains(plain, excerpt) || !strings.HasSuffix(plain, "\n1 error, 0 warnings in 1 file\n") {
		t.Errorf("without colour:\n%s", plain)
	}
	if got := show("TERM=dumb", "bad.yaml"); got != plain {
		t.Errorf("on a dumb terminal:\n%q", got)
	}
	if got := show("NO_COLOR=", "bad.yaml"); !strings.HasPrefix(got, "\x1b[1;31merror[wrong-type]:\x1b[0m") {
		t.Errorf("with colour:\n%q", got)
	}
	if got := show("NO_COLOR=", "fix", "--diff", "bad.yaml"); !strings.Contains(got, "\x1b[1;32m+maxPods: 110\x1b[0m\n") {
		t.Errorf("a diff:\n%q", got)
	}
	if got := show("NO_COLOR=1", "clean.yaml"); got != "0 errors, 0 warnings in 1 file\n" {
		t.Errorf("a clean file:\n%q", got)
	}
	if got := show("NO_COLOR=1", "secret.yaml"); !strings.Contains(got, "3 | bootstrapTokens: ") || strings.ContainsAny(got, "\x1b") || strings.Contains(got, "0123456789") {
		t.Errorf("a secret and an escape code:\n%q", got)
	}
}
