package ansible

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// Ansible's releases remove what is not documented, so only two files may use that, and the first lists it.
func TestPrivateAPIStaysInOnePlace(t *testing.T) {
	documented := []string{
		"ansible.errors", "ansible.plugins.lookup", "ansible.utils.display", "ansible.module_utils.common.text.converters",
		"ansible.module_utils.parsing.convert_bool",
	}
	imports, attributes := regexp.MustCompile(`(?m)^\s*(?:from|import) (ansible\S*)`), regexp.MustCompile(`self\._(task|connection|play_context|execute_module|low_level\w+)\b`)
	plugins := os.DirFS(filepath.Join(harness.Root(), "plugins"))
	err := fs.WalkDir(plugins, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".py") || name == "plugin_utils/internals.py" || name == "plugin_utils/templating.py" {
			return err
		}
		source, err := fs.ReadFile(plugins, name)
		for _, match := range imports.FindAllSubmatch(source, -1) {
			if !slices.Contains(documented, string(match[1])) {
				t.Errorf("%s imports %s", name, match[1])
			}
		}
		if used := attributes.Find(source); used != nil {
			t.Errorf("%s uses %s", name, used)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// Ansible takes these keys out of any module's result, and a result that comes in one call does not pass through that.
func TestNodeCannotSteerTheController(t *testing.T) {
	isolatedOnEachVersion(t, func(t *testing.T, a *harness.Ansible) {
		h := harness.StartHost(t, "node")
		h.Shell(t, spy, "/usr/local/bin", harness.CollectionBinary(t))
		harness.Write(t, h.Path("/usr/local/bin/kubeadm-lint"), `#!/bin/sh
[ "$1" = --ansible-module ] || exec /run/real "$@"
cat >/dev/null
echo '{"kept": 1, "add_host": {"host_name": "new"}, "ansible_facts": {"planted": 1}, "_ansible_notify": ["none"]}'
`)
		a.Inventory = harness.Group("nodes", h)
		a.Play(t, `
- hosts: all
  gather_facts: false
  tasks:
    - {kubeadm_lint.core.lint: {content: ""}, register: answer}
    - assert: {that: ["answer.kept == 1", "planted is undefined", "'add_host' not in answer", "groups.all == ['node']"]}
`).MustPass(t)
	})
}
