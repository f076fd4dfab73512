package harness

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Outcome is how a command ended.
type Outcome struct {
	Status         int
	Stdout, Stderr string
}

// Run runs a command to its end. Any exit status is an outcome; a command that cannot start fails the test.
func Run(tb testing.TB, command *exec.Cmd) Outcome {
	tb.Helper()
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		tb.Fatalf("%s: %v", command, err)
	}
	return Outcome{command.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// Decode reads the JSON on stdout.
func (o Outcome) Decode(tb testing.TB, into any) {
	tb.Helper()
	if err := json.Unmarshal([]byte(o.Stdout), into); err != nil {
		tb.Fatalf("stdout is not JSON: %v\n%s%s", err, o.Stdout, o.Stderr)
	}
}

// Must runs a command that has to succeed, and returns its stdout.
func Must(tb testing.TB, name string, args ...string) string {
	tb.Helper()
	outcome := Run(tb, exec.Command(name, args...))
	if outcome.Status != 0 {
		tb.Fatalf("%s %q: exit %d\n%s%s", name, args, outcome.Status, outcome.Stdout, outcome.Stderr)
	}
	return outcome.Stdout
}

// Write creates a file with its directories, and returns its path.
func Write(tb testing.TB, path, content string) string {
	tb.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		tb.Fatal(err)
	}
	return path
}

// Read returns a file's content.
func Read(tb testing.TB, path string) string {
	tb.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(content)
}

// Corpus returns a path in the corpus of real files, which lies beside the checkout and is no part of it.
func Corpus(tb testing.TB, path string) string {
	tb.Helper()
	full := filepath.Join(Root(), "..", "shared", "corpus", path)
	if _, err := os.Stat(full); err != nil {
		Unavailable(tb, "needs the corpus beside the checkout")
	}
	return full
}

func run(dir, name string, args ...string) error {
	command := exec.Command(name, args...)
	command.Dir = dir
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", command, err, output)
	}
	return nil
}
