package files_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/linttest"
)

func TestFixtures(t *testing.T) { linttest.Run(t) }

func lintAs(t *testing.T, as, name, text string) []finding.Finding {
	t.Helper()
	linter, err := lint.New(lint.Options{KubernetesVersion: "1.34", As: as})
	if err != nil {
		t.Fatal(err)
	}
	return linter.Text(name, []byte(text)).Findings
}

func TestAnEncryptionKeyIsNeverShown(t *testing.T) {
	// 24 bytes need no padding, so only its place tells that this is a key.
	const key = "bm90LWEtcmVhbC1rZXktMTIzNDU2Nzg5"
	const head = "apiVersion: apiserver.config.k8s.io/v1\nkind: EncryptionConfiguration\nresources:\n- resources: [secrets]\n  providers:\n  - "
	for _, provider := range []string{
		"secretbox: {keys: [{name: a, secret: KEY}]}",
		"aescbc: {keys: [{secret: KEY}]}",
		"aescbc: {keys: [{name: a, secret: KEY!}]}",
		"aescbc: {keys: [{name: a, secrte: KEY}]}",
		"aescbc: {keys: [{name: a, key: KEY}]}",
		"aescbc: {keys: [{name: a, secret: [KEY]}]}",
		"aescbc: {keys: [{name: a, secret:KEY}]}",
		"aescbc: {keys: [KEY]}",
		"aescbc: {keys: KEY}",
		"aescbc: {keys: [{name: a, secret: \"b'KEY'\"}]}",
		"aescbc: {keys: \"[{'name': 'a', 'secret': 'KEY'}]\"}",
		"aescbc: {keys: [{name: a, secret: {KEY}}]}",
		"aescbc: {keys: [{name: KEY}]}",
		"aescbc: {keys: [{KEY}]}",
		"aescbc: {keys: {a: KEY}}",
		"aescbc: KEY",
		"aescbc:\n      keys:\n      - name: a\n        secret:\n        KEY",
		"aescbc:\n      keys:\n      - name: a\n      secret: KEY",
		"aescbc:\n      keys:\n      - name: a\n        secret: 'KEY",
		"aescbc:\n      keys:\n      - name: a\n        secret: KEY\n        secret: KEY",
	} {
		findings := lintAs(t, "", "source", head+strings.ReplaceAll(provider, "KEY", key)+"\n")
		if shown := fmt.Sprintf("%+v", findings); len(findings) == 0 || strings.Contains(shown, key[:12]) {
			t.Errorf("%s: want a finding without the key, got %s", provider, shown)
		}
	}
}

func TestAPatchNameIsJudged(t *testing.T) {
	const labels = "metadata:\n  labels: {team: platform}\n"
	for name, want := range map[string]string{
		"patches/etcd0+merge.yaml":        "",
		"patches/etcd.yml":                "error: name it etcd+strategic.yaml",
		"patches/01-apiserver.yaml":       "error: begin the name with 'kube-apiserver'",
		"patches/etcd+smp.yaml":           "error: write strategic, merge or json",
		"patches/kubeproxydaemonset.yaml": "error: use a newer kubeadm",
		"patches/labels.yaml":             "warning: begin the name with corednsdeployment",
	} {
		var remedies []string
		for _, f := range lintAs(t, input.AsPatchDirectory, name, labels) {
			remedies = append(remedies, string(f.Severity)+": "+f.Hint)
		}
		got := strings.Join(remedies, "\n")
		if !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestTheWholeDirectoryDecidesWhatOnePatchLeavesOpen(t *testing.T) {
	linter, err := lint.New(lint.Options{KubernetesVersion: "1.34"})
	if err != nil {
		t.Fatal(err)
	}
	const annotate = "[{op: add, path: /metadata/annotations/team, value: platform}]"
	files := []*input.File{
		input.Parse("kube-controller-manager+json.yaml", []byte(annotate), input.AsPatchDirectory),
		input.Parse("kube-scheduler0.yaml", []byte("metadata: {annotations: {a: b}}"), input.AsPatchDirectory),
		input.Parse("kube-scheduler1+json.yaml", []byte(annotate), input.AsPatchDirectory),
	}
	input.OrderPatches(files)
	for i, want := range []int{1, 0, 0} {
		if findings := linter.Parsed(files[i]).Findings; len(findings) != want || finding.Count(findings, finding.Error) != want {
			t.Errorf("%s: want %d errors, got %+v", files[i].Name, want, findings)
		}
	}
}

func TestAPatchThatDoublesItselfIsRefused(t *testing.T) {
	const place = "/metadata/managedFields/0/fieldsV1"
	lines := []string{"- {op: add, path: /metadata/managedFields, value: [{fieldsV1: {}}]}"}
	for i := range 64 {
		lines = append(lines, fmt.Sprintf("- {op: copy, from: %s, path: %s/%d}", place, place, i))
	}
	if findings := lintAs(t, "etcd+json", "source", strings.Join(lines, "\n")); len(findings) != 1 || !strings.Contains(findings[0].Message, "steps") {
		t.Errorf("got %+v", findings)
	}
}

// FuzzAnyTextAsAnything leaves the release open, so that one tree is judged for each in turn.
func FuzzAnyTextAsAnything(f *testing.F) {
	choices := append(input.AsChoices(), "", "etcd+json", "etcd+merge", "kubeletconfiguration+json", "corednsdeployment+json")
	archives, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range archives {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			_, as, _ := strings.Cut(file.Name, "as=")
			f.Add(uint8(max(0, slices.Index(choices, as))), file.Data)
		}
	}
	f.Fuzz(func(t *testing.T, choice uint8, text []byte) {
		linter, err := lint.New(lint.Options{As: choices[int(choice)%len(choices)]})
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range linter.Text("source", text).Findings {
			if found.Hint == "" {
				t.Errorf("no remedy: %+v", found)
			}
		}
	})
}
