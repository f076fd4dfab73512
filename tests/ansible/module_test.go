package ansible

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func TestLintModuleAndFilter(t *testing.T) {
	onEachVersion(t, func(t *testing.T, a *harness.Ansible) {
		played := a.Play(t, play(t, "module.yml")).MustPass(t)
		for task, want := range map[string][]string{
			"clean":                           {"ok", `"findings": []`},
			"error":                           {"failed", "bad.yaml:8:3: error: discovery.timeout", movedTo, `"line": 8`},
			"check mode":                      {"failed", "join.j2:8:3"},
			"warning":                         {"ok", `"rule": "deprecated-api-version"`},
			"no_log":                          {"ok", "censored"},
			"strict":                          {"failed", "0 errors, 1 warning"},
			"ignore_rules":                    {"ok", `"findings": []`},
			"environment":                     {"failed", `"severity": "error"`},
			"unquoted 1.30":                   {"ok", `"findings": []`},
			"allow_newer":                     {"ok", `"path": "somethingNew"`},
			"module_defaults":                 {"failed", `"severity": "error"`},
			"loop":                            {"failed", `"findings": []`, movedTo},
			"directory":                       {"failed", "1 error, 1 warning in 3 files", `"passed_over": 1`},
			"as":                              {"failed", `"path": "spec.priorityClasName"`},
			"unknown option":                  {"failed", "no option 'stritc': did you mean strict?"},
			"missing file":                    {"failed", "absent.yaml: no such file"},
			"empty content":                   {"failed", `"severity": "error"`},
			"filter":                          {"ok", `"file": "join.j2"`, `"path": "discovery.timeout"`},
			"filter on a clean mapping":       {"ok"},
			"filter with a wrong option":      {"failed", "'nothing'"},
			"filter on an undefined variable": {"failed", "'never_set' is undefined"},
		} {
			played.Result(t, task, "localhost").Expect(t, want[0], want[1:]...)
		}
		if !strings.Contains(played.Stderr, "[WARNING]: shown:1:13: warning") {
			t.Errorf("the warning is not shown:\n%s", played.Stderr)
		}
		for _, text := range []string{"hidden:1", "DEPRECATION"} {
			if strings.Contains(played.Output(), text) {
				t.Errorf("%q is shown:\n%s", text, played.Output())
			}
		}
	})
}

// Each line has a fault, so that the linter has a reason to speak of it.
const hardText = `apiVersion: kubeadm.k8s.io/v1beta4
kind: JoinConfiguration
"{{ 6007 * 7 }}": "{% if true %}"
"\e[31mred\a": 1
caCertPath: "{{ 6007 * 7 }}\e[2J"
discovery:
  tlsBootstrapTokn: ` + token + `
  bootstrapToken:
    apiServerEndpoint: https://admin:s3cr3tPassw0rd@example.com
    token: ` + token + `tooLong
controlPlane:
  certificateKey: [9f8e7d6c5b4a39281706f5e4d3c2b1a0]
---
kind: InitConfiguration
bootstrapTokens:
- token: "brokenLineSecret
`

// TestFileTextStaysTextAndSecretsStayOut covers each way by which a result comes back, at Ansible's most talkative.
func TestFileTextStaysTextAndSecretsStayOut(t *testing.T) {
	isolatedOnEachVersion(t, func(t *testing.T, a *harness.Ansible) {
		installed, bare := harness.StartHost(t, "installed"), harness.StartHost(t, "bare")
		installed.Install(t)
		a.Inventory = harness.Group("nodes", installed, bare)
		harness.Write(t, filepath.Join(a.Dir, "hard.yaml"), hardText)

		played := a.Play(t, play(t, "hard-text.yml"), "-vvv", "--diff").MustPass(t)
		for _, host := range []string{"installed", "bare", "localhost"} {
			played.Result(t, "show", host).Expect(t, "ok", "{{ 6007 * 7 }}", `\\x1b[31mred`)
			played.Result(t, "wrong options", host).Expect(t, "failed", "option content", "option strict", "option kubeadm_version")
			played.Result(t, "a secret for a version", host).Expect(t, "failed", "***")
		}
		played.Result(t, "show the filter's", "localhost").Expect(t, "ok", "{{ 6007 * 7 }}")
		for _, text := range []string{"42049", "\x1b", "\a", token[7:], "s3cr3tPassw0rd", "9f8e7d6c5b4a", "brokenLineSecret"} {
			if at := strings.Index(played.Output(), text); at >= 0 {
				t.Errorf("%q is shown after:\n%s", text, played.Output()[max(0, at-500):at])
			}
		}
	})
}
