package cli_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// pre-commit runs a hook's entry with every staged file whose name matches.
func TestPreCommitHooksPassOverOtherFiles(t *testing.T) {
	var hooks []struct{ ID, Entry, Files string }
	if err := yaml.Unmarshal([]byte(harness.Read(t, filepath.Join(harness.Root(), ".pre-commit-hooks.yaml"))), &hooks); err != nil || len(hooks) == 0 {
		t.Fatal(hooks, err)
	}
	for _, hook := range hooks {
		dir, args := t.TempDir(), strings.Fields(hook.Entry)[1:]
		for name, text := range map[string]string{"site.yml": "- hosts: all\n", "nginx.conf": "http { a: b: c }\n", "kubelet.yaml": rule.Kubelet} {
			harness.Write(t, filepath.Join(dir, name), text)
			if regexp.MustCompile(hook.Files).MatchString(name) {
				args = append(args, name)
			}
		}
		if outcome := run(t, dir, args...); outcome != (harness.Outcome{}) {
			t.Errorf("%s on clean files: %+v", hook.ID, outcome)
		}
		harness.Write(t, filepath.Join(dir, "kubelet.yaml"), rule.Kubelet+"noSuchField: 1\n")
		if outcome := run(t, dir, args...); outcome.Status != 1 || !strings.HasPrefix(outcome.Stdout, "kubelet.yaml:3:1: error") {
			t.Errorf("%s on a faulty file: %+v", hook.ID, outcome)
		}
	}
}
