package ansible

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// page is a plugin's or a role's entry in the JSON of ansible-doc.
type page struct {
	Doc struct {
		Description []string
	}
	Examples    string
	Return      map[string]any
	EntryPoints map[string]struct{ Options map[string]any } `json:"entry_points"`
}

// pagesOf asks ansible-doc for the page of everything that a pattern finds in the checkout.
func pagesOf(t *testing.T, a *harness.Ansible, kind, pattern string) (pages map[string]page) {
	paths, _ := filepath.Glob(filepath.Join(harness.Root(), pattern))
	var names []string
	for _, path := range paths {
		names = append(names, "kubeadm_lint.core."+strings.TrimSuffix(filepath.Base(path), ".py"))
	}
	outcome := mustRun(t, a, "ansible-doc", append([]string{"--json", "-t", kind}, names...)...)
	outcome.Decode(t, &pages)
	if got := slices.Sorted(maps.Keys(pages)); !slices.Equal(got, names) || strings.Contains(outcome.Stderr, "kubeadm_lint") {
		t.Errorf("want pages for %q, got %q\n%s", names, got, outcome.Stderr)
	}
	return pages
}

func TestEverythingHasAPage(t *testing.T) {
	onEachVersion(t, func(t *testing.T, a *harness.Ansible) {
		for kind, pattern := range map[string]string{"module": "plugins/action/*.py", "filter": "plugins/filter/*.py", "lookup": "plugins/lookup/*.py"} {
			for name, page := range pagesOf(t, a, kind, pattern) {
				if len(page.Doc.Description) == 0 || len(page.Return) == 0 || !strings.Contains(page.Examples, name) {
					t.Errorf("%s %s lacks a description, its results or an example", kind, name)
				}
			}
		}
		// The text form is the one that reads the markup.
		modules := slices.Collect(maps.Keys(pagesOf(t, a, "module", "plugins/modules/*.py")))
		if text := mustRun(t, a, "ansible-doc", modules...); strings.Contains(text.Stdout+text.Stderr, "ERROR") {
			t.Error(text.Stdout, text.Stderr)
		}
		for name, page := range pagesOf(t, a, "role", "roles/*") {
			if len(page.EntryPoints["main"].Options) == 0 {
				t.Errorf("role %s does not list its variables", name)
			}
		}
	})
}

func TestExamplesRun(t *testing.T) {
	a := harness.NewAnsible(t, harness.NewestAnsible)
	if !harness.Isolate(t) {
		return
	}
	plays := harness.Blocks(t, "docs/ansible.md", "yaml")
	addTasks := func(tasks string) {
		plays = append(plays, "- hosts: all\n  gather_facts: false\n  become: true\n  tasks:"+strings.ReplaceAll("\n"+tasks, "\n", "\n    "))
	}
	for _, tasks := range slices.Concat(harness.Blocks(t, "docs/files.md", "yaml"), harness.Blocks(t, "docs/templates.md", "yaml")) {
		addTasks(tasks)
	}
	for kind, file := range map[string]string{"module": "modules/lint.py", "filter": "filter/findings.py", "lookup": "lookup/binary.py"} {
		for _, page := range pagesOf(t, a, kind, "plugins/"+file) {
			addTasks(page.Examples)
		}
	}
	node := startHost(t, "node", "mkdir -p /etc/kubernetes/patches")
	a.Inventory = harness.Group("nodes", node)
	for name, text := range map[string]string{
		"kubeadm-config.yaml.j2": "apiVersion: kubeadm.k8s.io/v1beta4\nkind: InitConfiguration\nnodeRegistration:\n  name: {{ inventory_hostname }}\n",
		"kubelet-config.yaml.j2": "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\nmaxPods: {{ 100 + 10 }}\n",
		"etcd-patch.yaml.j2":     "metadata:\n  labels:\n    host: {{ inventory_hostname }}\n",
		"kubelet.j2":             "KUBELET_EXTRA_ARGS=--hostname-override={{ inventory_hostname }}\n",
	} {
		harness.Write(t, filepath.Join(a.Dir, name), text)
	}

	a.Play(t, strings.Join(plays, "\n")).MustPass(t)
	if written := harness.Read(t, node.Path("/etc/kubernetes/kubeadm-config.yaml")); !strings.Contains(written, "name: node") {
		t.Errorf("the page's play wrote %q", written)
	}
}

func TestExamplePlaybookNeedsNoRoot(t *testing.T) {
	onEachVersion(t, func(t *testing.T, a *harness.Ansible) {
		a.Env = append(a.Env, "HOME="+a.Dir, "TMPDIR="+a.Dir, "ANSIBLE_REMOTE_TMP="+a.Dir, "ANSIBLE_CALLBACK_PLUGINS=")
		command := a.Command("ansible-playbook", "kubeadm_lint.core.example")
		if os.Geteuid() == 0 {
			if !harness.Isolate(t) {
				return
			}
			command.SysProcAttr = asNobody(t, a.Dir)
		}
		outcome := harness.Run(t, command)
		if outcome.Status != 0 || !strings.Contains(outcome.Stdout, movedTo) {
			t.Errorf("exit %d\n%s%s", outcome.Status, outcome.Stdout, outcome.Stderr)
		}
		if left, _ := filepath.Glob(filepath.Join(a.Dir, "ansible.*", "bin")); len(left) > 0 {
			t.Errorf("%q is left behind", left)
		}
	})
}

// asNobody gives that user a directory to work in, and a way through this test's view of root's home to the tools.
func asNobody(t *testing.T, dir string) *syscall.SysProcAttr {
	const nobody = 65534
	harness.Overlay(t, os.Getenv("HOME"))
	harness.Must(t, "sh", "-ec", `cd "$HOME"; chmod go+x . "$1/.."; [ ! -d .cache ] || chmod go+x .cache; chown -R nobody "$1"`, "sh", dir)
	return &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
}
