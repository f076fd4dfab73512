package harness

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// The oldest and the newest ansible-core that the collection supports.
const (
	OldestAnsible = "2.16.3"
	NewestAnsible = "2.20.3"
)

// AnsibleVersions lists the versions to test with. Full runs add those on either side of kubespray's 2.18.
func AnsibleVersions() []string {
	if Full() {
		return []string{OldestAnsible, "2.17.6", "2.19.3", NewestAnsible}
	}
	return []string{OldestAnsible, NewestAnsible}
}

// NodePython is the interpreter for Ansible's own modules, which any user can run.
const NodePython = "/usr/bin/python3"

// Ansible is a controller with the collection installed, and with none of the user's settings.
type Ansible struct {
	// Dir is the working directory. Playbooks are written there, so their templates belong there too.
	Dir string
	// Inventory is in INI form. Without one there is only localhost.
	Inventory string
	// Env is added to the environment last. Pipelining is on, as in kubespray.
	Env []string
	bin string
}

// NewAnsible fetches what it needs, so call it before Isolate.
func NewAnsible(tb testing.TB, version string) *Ansible {
	tb.Helper()
	Need(tb, NodePython)
	a := &Ansible{Dir: tb.TempDir(), bin: ansibleBin(tb, version)}
	a.Env = []string{
		"LC_ALL=C.UTF-8",
		"ANSIBLE_CONFIG=" + Write(tb, filepath.Join(a.Dir, "ansible.cfg"), ""),
		"ANSIBLE_HOME=" + filepath.Join(a.Dir, ".ansible"),
		"ANSIBLE_COLLECTIONS_PATH=" + Collections(tb),
		"ANSIBLE_CALLBACK_PLUGINS=" + filepath.Join(Root(), "tests", "harness", "testdata", "callbacks"),
		"ANSIBLE_PYTHON_INTERPRETER=" + NodePython,
		"ANSIBLE_PIPELINING=1",
		"ANSIBLE_NOCOLOR=1",
		"ANSIBLE_SSH_ARGS=" + SSHArgs,
		// A test's own directory is too long for a socket's path. Only isolated tests use ssh, and their /run is private.
		"ANSIBLE_SSH_CONTROL_PATH_DIR=/run/ssh-control",
	}
	return a
}

func ansibleBin(tb testing.TB, version string) string {
	tb.Helper()
	return Conda(tb, "ansible-"+version, "ansible-core="+version)
}

// Command prepares one of Ansible's programs, such as ansible-doc.
func (a *Ansible) Command(program string, args ...string) *exec.Cmd {
	command := exec.Command(filepath.Join(a.bin, program), args...)
	command.Dir, command.Env = a.Dir, append(os.Environ(), a.Env...)
	return command
}

// Play runs a playbook given as text.
func (a *Ansible) Play(tb testing.TB, playbook string, args ...string) Played {
	tb.Helper()
	return a.PlayFile(tb, Write(tb, filepath.Join(a.Dir, "playbook.yml"), playbook), args...)
}

// PlayFile runs a playbook given by its path, or by its name in the collection.
func (a *Ansible) PlayFile(tb testing.TB, playbook string, args ...string) Played {
	tb.Helper()
	inventory := Write(tb, filepath.Join(a.Dir, "inventory.ini"), a.Inventory)
	record := Write(tb, filepath.Join(a.Dir, "record.jsonl"), "")
	command := a.Command("ansible-playbook", append([]string{"-i", inventory, playbook}, args...)...)
	command.Env = append(command.Env, "KUBEADM_LINT_TEST_RECORD="+record)
	played := Played{Outcome: Run(tb, command)}
	for line := range strings.Lines(Read(tb, record)) {
		var result TaskResult
		check(tb, json.Unmarshal([]byte(line), &result))
		played.Results = append(played.Results, result)
	}
	return played
}

// Played is how a playbook went.
type Played struct {
	Outcome
	Results []TaskResult
}

// TaskResult is the result of one task on one host.
type TaskResult struct {
	Task, Host string
	// Status is ok, changed, failed (also where errors are ignored), skipped or unreachable.
	Status string
	Time   time.Duration
	JSON   json.RawMessage
}

// Output returns all that Ansible printed.
func (p Played) Output() string { return p.Stdout + p.Stderr }

// MustPass fails the test unless the playbook succeeded.
func (p Played) MustPass(tb testing.TB) Played {
	tb.Helper()
	if p.Status != 0 {
		tb.Fatalf("ansible-playbook: exit %d\n%s", p.Status, p.Output())
	}
	return p
}

// Result returns the last result of a named task on a host.
func (p Played) Result(tb testing.TB, task, host string) TaskResult {
	tb.Helper()
	for _, result := range slices.Backward(p.Results) {
		if result.Task == task && result.Host == host {
			return result
		}
	}
	tb.Fatalf("task %q did not run on %s:\n%s", task, host, p.Output())
	return TaskResult{}
}

// Decode reads what the module returned.
func (r TaskResult) Decode(tb testing.TB, into any) {
	tb.Helper()
	check(tb, json.Unmarshal(r.JSON, into))
}

// Expect checks the status, and that the result's JSON holds each of the texts.
func (r TaskResult) Expect(tb testing.TB, status string, texts ...string) {
	tb.Helper()
	if r.Status != status {
		tb.Errorf("want %s, got %s", status, r)
	}
	for _, text := range texts {
		if !strings.Contains(string(r.JSON), text) {
			tb.Errorf("want %q in %s", text, r)
		}
	}
}

func (r TaskResult) String() string {
	return fmt.Sprintf("%s: %q on %s: %s", r.Status, r.Task, r.Host, r.JSON)
}
