package ansible

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
)

const token = "q7x2mp.k4v9z1c8b5n3w6rd"

// reply calls a module named m, and returns its result as Ansible reads it.
func reply(t *testing.T, m Module, arguments string) (result map[string]any) {
	t.Helper()
	m.Name = "m"
	encoded, err := json.Marshal(answer([]Module{m}, []byte(`{`+arguments+`"_kubeadm_lint_module": "m"}`)))
	if err != nil || json.Unmarshal(secret.Mask(encoded), &result) != nil {
		t.Fatalf("the result is not JSON: %v", err)
	}
	return result
}

func TestResults(t *testing.T) {
	full := func(task Task) (Result, error) {
		return Result{
			Changed: !task.CheckMode, Message: "a\nb\x1b " + token, Warnings: []string{"w\a"},
			Diff: &Diff{Before: "x", After: "y"}, Data: map[string]int{"n": 1},
		}, nil
	}
	for name, c := range map[string]struct {
		run             func(Task) (Result, error)
		arguments, want string
	}{
		"plain": {full, ``, `{"changed": true, "failed": false, "msg": "a\nb\\x1b q7x2mp.***", "warnings": ["w\\a"], "n": 1}`},
		"check, diff and no_log": {
			full, `"_ansible_check_mode": true, "_ansible_diff": true, "_kubeadm_lint_no_log": true, "_ansible_new": [1],`,
			`{"changed": false, "failed": false, "msg": "a\nb\\x1b q7x2mp.***", "diff": {"before": "x", "after": "y"}, "n": 1}`,
		},
		"error": {
			func(Task) (Result, error) { return Result{Data: map[string]int{"n": 1}}, errors.New("no " + token) }, ``,
			`{"changed": false, "failed": true, "msg": "no q7x2mp.***", "n": 1}`,
		},
	} {
		var want map[string]any
		if err := json.Unmarshal([]byte(c.want), &want); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, reply(t, Module{Run: c.run}, c.arguments)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestPanicFailsTheTask(t *testing.T) {
	result := reply(t, Module{Run: func(Task) (Result, error) { panic("with " + token) }}, "")
	if message, _ := result["msg"].(string); result["failed"] != true || !strings.HasSuffix(message, "has a bug: with q7x2mp.***") {
		t.Errorf("got %v", result)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestWhichCommandLinesAreModules(t *testing.T) {
	defer func(stderr *os.File) { os.Stderr = stderr }(os.Stderr)
	const arguments = `{"_ansible_module_name": "x", "_kubeadm_lint_module": "lint", "content": "", "kubernetes_version": "1.34"}`
	sent, other := filepath.Join(t.TempDir(), "args"), filepath.Join(t.TempDir(), "args")
	if err := errors.Join(os.WriteFile(sent, []byte(arguments), 0o600), os.WriteFile(other, []byte(`{"kind": "x"}`), 0o600)); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		argv  []string
		stdin io.Reader
		want  string // nothing where it is no module
	}{
		{[]string{"/tmp/AnsiballZ_x", sent}, nil, `"findings":[{`},
		{[]string{"/tmp/AnsiballZ_x", sent + ".gone"}, nil, "no such file"},
		{[]string{"/tmp/AnsiballZ_x", other}, nil, ""},
		{[]string{"/tmp/kubeadm_lint_linux_amd64", sent}, nil, `"findings":[{`},
		{[]string{"/tmp/kubeadm_lint_linux_amd64", other}, nil, ""},
		{[]string{"/tmp/kubeadm_lint_linux_amd64", "version"}, nil, ""},
		{[]string{"/AnsiballZ_/kubeadm-lint", sent}, nil, ""},
		{[]string{"kubeadm-lint"}, nil, ""},
		{[]string{"kubeadm-lint", "--ansible-build"}, nil, "\n"},
		{[]string{"kubeadm-lint", "--ansible-module"}, strings.NewReader(arguments), `"findings":[{`},
		{[]string{"kubeadm-lint", "--ansible-module"}, strings.NewReader("[]"), "not the JSON object"},
		{[]string{"kubeadm-lint", "--ansible-module"}, strings.NewReader("{}"), "has no module ''"},
		{[]string{"kubeadm-lint", "--ansible-module"}, io.LimitReader(endless{}, 2*mostArgumentBytes), "larger than 64 MiB"},
	} {
		var stdout bytes.Buffer
		status, isModule := Main(c.argv, c.stdin, &stdout)
		if status != 0 || isModule != (c.want != "") || !strings.Contains(stdout.String(), c.want) {
			t.Errorf("%q: status %d, module %t, output %q; want %q", c.argv, status, isModule, &stdout, c.want)
		}
	}
}
