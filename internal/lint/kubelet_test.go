package lint_test

import (
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
)

func TestEnvironmentFilesAsPeopleSaveThem(t *testing.T) {
	linter, err := lint.New(lint.Options{KubernetesVersion: "1.34", As: input.AsKubeletFlags})
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"A=\"--v=2\"\r\nB=--max-pods=10\r\n":       "",
		"\ufeff# flags\nA=--v=2\n":                 "",
		"\ufeffA=--v=2\n":                          "byte-order mark",
		"A=\"--v=2 \\\r\n--max-pods=10\"\r\n":      "carriage return",
		"\xff\xfeA\x00=\x00":                       "not UTF-8",
		strings.Repeat("A=--v=2\n", 1<<16):         "larger than",
		"A=--manifest-url-header=a:b s3cr3tw0rdxy": "is no flag",
	} {
		var all strings.Builder
		for _, f := range linter.Text("kubelet", []byte(text)).Findings {
			all.WriteString(f.Message + f.Excerpt.Text)
		}
		if said := all.String(); !strings.Contains(said, want) || (said == "") != (want == "") || strings.Contains(said, "s3cr3tw0rdxy") {
			t.Errorf("%.40q gives %q, want %q", text, said, want)
		}
	}
}
