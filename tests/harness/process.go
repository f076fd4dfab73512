package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// patience bounds every wait for a real program. It is far beyond what a busy machine needs.
const patience = 5 * time.Minute

// Process is a program that runs beside a test.
type Process struct {
	command *exec.Cmd
	log     string
	ended   chan struct{}
}

// Start runs a program in an isolated test until Stop or the test's end.
func Start(tb testing.TB, command *exec.Cmd) *Process {
	tb.Helper()
	mustBeIsolated(tb)
	log, err := os.Create(filepath.Join(tb.TempDir(), "log"))
	check(tb, err)
	defer log.Close()
	command.Stdout, command.Stderr = log, log
	check(tb, command.Start())
	p := &Process{command, log.Name(), make(chan struct{})}
	go func() {
		_ = command.Wait() // the log tells why it ended, and the status does not
		close(p.ended)
	}()
	tb.Cleanup(p.Stop)
	return p
}

// Await returns true once the program has logged one of the texts, and false if it ends without doing so.
func (p *Process) Await(tb testing.TB, texts ...string) bool {
	tb.Helper()
	logged := func() bool {
		log := p.Log(tb)
		return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(log, text) })
	}
	deadline := time.After(patience)
	for !logged() {
		select {
		case <-p.ended:
			return logged()
		case <-deadline:
			tb.Fatalf("%s neither ended nor logged %q:\n%s", p.command.Path, texts, p.Log(tb))
		case <-time.After(50 * time.Millisecond):
		}
	}
	return true
}

// MustLog waits for a text, and fails the test if the program ends without it.
func (p *Process) MustLog(tb testing.TB, text string) *Process {
	tb.Helper()
	if !p.Await(tb, text) {
		tb.Fatalf("%s ended without logging %q:\n%s", p.command.Path, text, p.Log(tb))
	}
	return p
}

// Log returns stdout and stderr so far.
func (p *Process) Log(tb testing.TB) string {
	tb.Helper()
	return Read(tb, p.log)
}

// Stop kills the program, and returns when its ports are free.
func (p *Process) Stop() {
	_ = p.command.Process.Kill() // fails only if it has ended already
	<-p.ended
}
