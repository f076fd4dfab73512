package lint_test

import (
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
)

func linterWith(t *testing.T, ignored ...string) *lint.Linter {
	t.Helper()
	linter, err := lint.New(lint.Options{KubernetesVersion: "1.34", IgnoreRules: ignored})
	if err != nil {
		t.Fatal(err)
	}
	return linter
}

func TestAFindingEndsWithItsKeyOrValue(t *testing.T) {
	for line, want := range map[string]string{
		"maxPod: 1 # note":            "maxPod",
		`"maxPod": 1`:                 `"maxPod"`,
		"maxPods: många # note":       "många",
		`maxPods: 'it''s' # note`:     `'it''s'`,
		"logging: {verbosity: x, }":   "x",
		"maxPods: [1, 2]":             "maxPods",
		"\tmaxPods: 1 # with one tab": "\tmaxPods: 1",
	} {
		f := linterWith(t).Text("f", []byte(rule.Kubelet+line+"\n")).Findings[0]
		if got := string([]rune(line)[f.Column-1 : f.EndColumn-1]); got != want || f.EndLine != 3 {
			t.Errorf("%s: the finding marks %q up to line %d, want %q", line, got, f.EndLine, want)
		}
	}
}

func TestDocumentsBesideAFileOnlyGiveContext(t *testing.T) {
	file := input.Parse("own", []byte(rule.Kubelet+"clusterDNS: [10.96.0.10]\n"), "")
	// The other's fault and its comment are on the same line as the file's own fault.
	other := rule.Cluster + "clusterNam: x # kubeadm-lint: ignore=cluster-dns\nnetworking: {serviceSubnet: 10.200.0.0/16}\n"
	findings := linterWith(t).Beside(file, other).Findings
	if len(findings) != 1 || findings[0].Line != 3 || findings[0].Kind != input.KubeletKind || findings[0].Path != "clusterDNS[0]" {
		t.Errorf("got %+v, want one finding about clusterDNS", findings)
	}
}

func TestALongLineIsQuotedAroundItsFault(t *testing.T) {
	filler := strings.Repeat("10.96.0.10, ", 50)
	excerpt := linterWith(t).Text("f", []byte(rule.Kubelet+"clusterDNS: ["+filler+"true, "+filler+"]\n")).Findings[0].Excerpt
	if !strings.HasPrefix(excerpt.Text[excerpt.Offset:], "true, ") || len(excerpt.Text) > 200 || strings.Count(excerpt.Text, "...") != 2 {
		t.Errorf("got %+v", excerpt)
	}
}
