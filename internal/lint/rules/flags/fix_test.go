package flags_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
)

func findings(tb testing.TB, text string) []finding.Finding {
	tb.Helper()
	linter, err := lint.New(lint.Options{KubernetesVersion: rule.ExampleVersion})
	if err != nil {
		tb.Fatal(err)
	}
	return linter.Text("fixture", []byte(text)).Findings
}

func apiServerWith(pairs ...string) string {
	var text strings.Builder
	text.WriteString(rule.Cluster + "apiServer:\n  extraArgs:\n")
	for i := 0; i < len(pairs); i += 2 {
		fmt.Fprintf(&text, "  - name: %q\n    value: %q\n", pairs[i], pairs[i+1])
	}
	return text.String()
}

func TestFixesAreOfferedOnlyWhereOneAnswerIsRight(t *testing.T) {
	for name, c := range map[string]struct {
		args []string
		want *finding.Edit
	}{
		"dashes":             {[]string{"--profiling", "false"}, &finding.Edit{Op: finding.SetString, Text: "profiling"}},
		"letter case":        {[]string{"eventTTL", "1h"}, &finding.Edit{Op: finding.SetString, Text: "event-ttl"}},
		"a name in use":      {[]string{"--profiling", "true", "profiling", "false"}, nil},
		"a guess":            {[]string{"event-tll", "1h"}, nil},
		"days":               {[]string{"event-ttl", "2d"}, &finding.Edit{Op: finding.SetString, Text: "48h"}},
		"one gate of two":    {[]string{"feature-gates", "NodeSwap=true,WatchList=true"}, &finding.Edit{Op: finding.SetString, Text: "WatchList=true"}},
		"the only gate":      {[]string{"feature-gates", "NodeSwap=true"}, &finding.Edit{Op: finding.Remove}},
		"against a lock":     {[]string{"feature-gates", "NodeSwap=false"}, nil},
		"a member of a list": {[]string{"authorization-mode", "Node,rbac"}, nil},
	} {
		found := findings(t, apiServerWith(c.args...))
		if len(found) != 1 {
			t.Errorf("%s: got %+v", name, found)
		} else if diff := cmp.Diff(c.want, found[0].Edit); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestASecretInAnArgumentIsNotShown(t *testing.T) {
	const secret = "hunter2hunter2hunter2"
	for _, text := range []string{
		apiServerWith("oidc-client-secret", secret),
		apiServerWith("--oidc-client-secret="+secret, ""),
		rule.Init + "nodeRegistration:\n  kubeletExtraArgs:\n  - name: manifest-url-header\n    value: a:b," + secret + "\n",
		rule.Cluster + "etcd:\n  local:\n    extraArgs:\n    - name: discovery-password=" + secret + "\n",
		rule.Cluster + "apiServer:\n  extraEnvs:\n  - name: PASSWORD=" + secret + "\n",
	} {
		if shown := fmt.Sprintf("%+v", findings(t, text)); shown == "[]" || strings.Contains(shown, secret) {
			t.Errorf("%s\ngives %s", text, shown)
		}
	}
}
