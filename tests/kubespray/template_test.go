package kubespray

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

type linted struct {
	Item     string
	Findings []finding.Finding
}

func TestTemplateFindingsLeadToTheirSource(t *testing.T) {
	onEachAnsible(t, func(t *testing.T, a *harness.Ansible) {
		if !harness.Isolate(t) {
			return
		}
		files := archive(t, "tracing.txtar")
		unpack(t, a.Dir, files)
		var loop struct{ Results []linted }
		a.PlayFile(t, "playbook.yml", "-i", "inventory", "-e", "@extra.yml", "--check").MustPass(t).Result(t, "trace", "node1").Decode(t, &loop)

		var got []string
		origins := map[string]*finding.Origin{}
		for _, result := range loop.Results {
			name := strings.TrimSuffix(filepath.Base(result.Item), ".j2")
			for _, f := range result.Findings {
				if origins[name] = f.Origin; name != "candidates" {
					got = append(got, fmt.Sprintf("%s %s %s", placeOf(&f), name, cmp.Or(f.Origin.Variable, "-")))
				}
			}
		}
		expectSame(t, got, marked(files))

		const templates, variables = "roles/kubelet/templates/", "inventory/group_vars/all.yml"
		for name, want := range map[string]finding.Origin{
			"loop":      {Template: templates + "loop.j2", TemplateLine: 5, Line: 3},
			"include":   {Template: templates + "parts/server", TemplateLine: 2, Line: 17},
			"undefined": {Template: templates + "undefined.j2", TemplateLine: 3, Line: 22},
		} {
			if o := origins[name]; o == nil || o.Template != want.Template || o.TemplateLine != want.TemplateLine || o.Line != want.Line {
				t.Errorf("%s: want %+v, got %+v", name, want, o)
			}
		}
		want := []finding.Candidate{{Variable: "first_half", File: variables, Line: 18}, {Variable: "second_half", File: variables, Line: 19}}
		if o := origins["candidates"]; o == nil || o.Variable != "" || !slices.Equal(o.Candidates, want) {
			t.Errorf("want the candidates %+v, got %+v", want, o)
		}
	})
}

func TestTemplateKeepsVaultedValuesHidden(t *testing.T) {
	onEachAnsible(t, func(t *testing.T, a *harness.Ansible) {
		if !harness.Isolate(t) {
			return
		}
		a.Env = append(a.Env, "ANSIBLE_VAULT_PASSWORD_FILE="+harness.Write(t, filepath.Join(a.Dir, "password"), "only for this test"))
		inline := harness.Run(t, a.Command("ansible-vault", "encrypt_string", "--name", "policy", "hushone")).Stdout
		harness.Write(t, filepath.Join(a.Dir, "group_vars/all/open.yml"), "driver: '{{ vault_driver | upper }}'\nhairpin: plainslip\n"+inline+"\n")
		harness.Write(t, filepath.Join(a.Dir, "group_vars/all/vault.yml"), "vault_driver: hushtwo\nport: 987654\n")
		harness.Run(t, a.Command("ansible-vault", "encrypt", "group_vars/all/vault.yml"))
		harness.Write(t, filepath.Join(a.Dir, "kubelet.j2"), `apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
cpuManagerPolicy: {{ policy | b64encode }}
cgroupDriver: {{ driver }}
healthzPort: {{ port }}
hairpinMode: {{ hairpin }}
topologyManagerScope: {{ db_password }}
`)
		played := a.Play(t, `
- hosts: localhost
  gather_facts: false
  tasks:
    - name: lint
      kubeadm_lint.core.lint: {template: kubelet.j2, kubernetes_version: "1.34"}
`, "-vvvv", "-e", "@"+harness.Write(t, filepath.Join(a.Dir, "extra.yml"), "db_password: hushthree\n"))
		played.Result(t, "lint", "localhost").Expect(t, "failed",
			"open.yml:3: error: policy", "vault.yml:1: error: vault_driver", "vault.yml:2: error: port", "extra.yml:1: error: db_password", "plainslip")
		for _, hidden := range []string{"hush", "ahvzag9uzq", "987654"} {
			if strings.Contains(strings.ToLower(played.Output()), hidden) {
				t.Errorf("%s is shown:\n%s", hidden, played.Output())
			}
		}
	})
}
