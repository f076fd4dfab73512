package lint_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
)

// Each fault has a name of its own, from a1 on.
const faults = rule.Cluster + `apiServer:
  extraArgs:
    - {name: a1, value: x}
    - {name: a_2, value: x}
    - {name: feature-gates, value: "A3=true,A4=true"}
scheduler:
  extraArgs:
    - {name: a5, value: x}
  a6: 1
  a66: 1
---
` + rule.Kubelet + `featureGates: {A7: true}
`

var faultNames = []string{"a1", "a_2", "A3", "A4", "a5", "a6", "a66", "A7"}

// silenced names the faults that get no finding.
func silenced(t *testing.T, text string, ignored ...string) string {
	t.Helper()
	names := slices.Clone(faultNames)
	for _, f := range linterWith(t, ignored...).Text("f", []byte(text)).Findings {
		before := len(names)
		names = slices.DeleteFunc(names, func(name string) bool {
			return strings.Contains(strings.ReplaceAll(f.Message, "-", "_"), "'"+name+"'") || strings.HasSuffix(f.Path, "."+name)
		})
		if len(names) == before {
			t.Errorf("unexpected: %+v", f)
		}
	}
	return strings.Join(names, " ")
}

func TestARuleIsSwitchedOffAtAPath(t *testing.T) {
	for entries, want := range map[string]string{
		"unknown-flag":                                      "a1 a_2 a5",
		"unknown-flag@apiServer":                            "a1 a_2",
		"unknown-flag@api":                                  "",
		"unknown-flag@extraArgs":                            "",
		"unknown-flag@apiServer.extraArgs[1]":               "a_2",
		"unknown-flag@apiServer.extraArgs[1].name":          "a_2",
		"unknown-flag@apiServer.extraArgs[*].name":          "a1 a_2",
		"unknown-flag@apiServer.extraArgs.a1":               "a1",
		"unknown-flag@apiServer.extraArgs.a5":               "",
		"unknown-flag@a1,unknown-flag@--a-2":                "a1 a_2",
		"unknown-gate@a1":                                   "",
		"unknown-gate@A4 unknown-gate@A7":                   "A4 A7",
		"unknown-gate@feature-gates":                        "A3 A4",
		"unknown-gate@apiServer.extraArgs.feature-gates.A3": "A3",
		"unknown-gate@featureGates":                         "A7",
		"unknown-field@scheduler.a6":                        "a6",
	} {
		if got := silenced(t, faults, entries); got != want {
			t.Errorf("%s silences %q, want %q", entries, got, want)
		}
	}
}

func TestACommentWithAPathHoldsForItsNodeOrFromTheTop(t *testing.T) {
	for _, c := range []struct{ above, entries, want string }{
		{"    - {name: feature-gates", "unknown-gate@A3", "A3"},
		{"scheduler:", "unknown-flag@a1,unknown-flag@a5", "a5"},
		{"apiVersion: kubeadm", "unknown-flag@a5,unknown-gate@A7,unknown-field", "a5"},
	} {
		text := strings.Replace(faults, c.above, "# kubeadm-lint: ignore="+c.entries+" with a reason\n"+c.above, 1)
		if got := silenced(t, text); got != c.want {
			t.Errorf("%s above %q silences %q, want %q", c.entries, c.above, got, c.want)
		}
	}
}

func TestAMalformedEntryIsRefused(t *testing.T) {
	for entry, want := range map[string]string{"unknown-flag@": "must be followed by", "unknown-flg@a1": "the nearest is 'unknown-flag'", "@a1": "no rule ''"} {
		if _, err := lint.New(lint.Options{IgnoreRules: []string{entry}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", entry, err, want)
		}
	}
}
