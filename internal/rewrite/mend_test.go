package rewrite_test

import (
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/rewrite"
)

func TestApply(t *testing.T) {
	remove, list := finding.Edit{Op: finding.Remove}, finding.Edit{Op: finding.ListArgs}
	set := func(text string) finding.Edit { return finding.Edit{Op: finding.SetString, Text: text} }
	move := func(to string) finding.Edit { return finding.Edit{Op: finding.Move, Text: to} }
	for _, c := range []struct {
		text, path string
		edit       finding.Edit
		want       string // "" for a refusal
	}{
		{"a: 1\nb: 2\n", "a", remove, "b: 2\n"},
		{"a: 1 # why\nb: 2\n", "a", remove, "# why\nb: 2\n"},
		{"a: |\n  x # text\nb: 2\n", "a", remove, "b: 2\n"},
		{"l:\n- a: 1\n  b: 2\n", "l[0].a", remove, "l:\n-\n  b: 2\n"},
		{"l:\n- a: 1\n", "l[0].a", remove, "l:\n- {}\n"},
		{"l:\n- a: 1 # one\n  # two\n  b: '#' # three\n- c\n", "l[0]", remove, "l:\n# one\n# two\n# three\n- c\n"},
		{"l: &x # all\n- a\nb: 1\n", "l[0]", remove, "l: &x [] # all\nb: 1\n"},
		{`{"a":1,"b":2}`, "b", remove, `{"a":1}`},
		{`{"a":1,"b":2}`, "a", remove, `{"b":2}`},
		{"{\n  \"a\": [1, \"]\"],\n  \"b\": 2\n}", "a", remove, "{\n  \"b\": 2\n}"},
		{"{a: 1, # one,\n b: 2\n}", "b", remove, "{a: 1, # one,\n}"},
		{"a: &x 1\nb: *x\n", "a", remove, ""},
		{"a: 1\na: 2\nb: 3\n", "a", remove, ""},
		{"a: x\n", "a", set("/etc/b"), "a: /etc/b\n"},
		{"a: x\n", "a", set("no"), "a: \"no\"\n"},
		{"a: x\n", "a", set(""), "a: \"\"\n"},
		{"a: x\n", "a", set("b: c # d\n"), "a: \"b: c # d\\n\"\n"},
		{"a: [x]\n", "a[0]", set("b,c"), "a: [\"b,c\"]\n"},
		{"a: 'it''s' # c\n", "a", set("Bo's"), "a: 'Bo''s' # c\n"},
		{"a: # c\nb: 1\n", "a", set("x"), "a: \"x\" # c\nb: 1\n"},
		{"a: >- # c\n  x\n  y\nb: 1\n", "a", set("z"), "a: z # c\nb: 1\n"},
		{"é: {ü: 1, b: 2}\n", "é.b", set("2"), "é: {ü: 1, b: \"2\"}\n"},
		{"a: 1\nb: 2\n", "a", finding.Edit{Op: finding.RenameKey, Text: "b"}, ""},
		{"a:\n  b:\n  - 1\n\n  - 2\n  c: 3\n", "a.b", move("d.e"), "a:\n  c: 3\nd:\n  e:\n  - 1\n\n  - 2\n"},
		{"a: 1\nd: {}\n", "a", move("d.e.f"), "d: {\"e\": {\"f\": 1}}\n"},
		{"a: 1\nd: 2\n", "a", move("d.e"), ""},
		{"a: {b: it's, 'c':d}\n", "a", list, "a: [{name: b, value: it's}, {name: 'c', value: d}]\n"},
	} {
		in := rewrite.Input{Name: "a.yaml", Content: []byte(c.text)}
		tried := false
		for n := range input.Parse(in.Name, in.Content, "").Roots()[0].All() {
			if n.Path() == c.path {
				tried = true
				if got, err := rewrite.Apply(in, n, c.edit); string(got) != c.want || (err != nil) != (c.want == "") {
					t.Errorf("%q, %v at %s: got %q, %v; want %q", c.text, c.edit, c.path, got, err, c.want)
				}
			}
		}
		if !tried {
			t.Errorf("%q has no %s", c.text, c.path)
		}
	}
}

func TestDiffMasksSecrets(t *testing.T) {
	const text = `apiVersion: kubeadm.k8s.io/v1beta3
kind: JoinConfiguration
nodeRegistration:
  kubeletExtraArgs:
    some-password: s3c
    other-secret: |
      s3c1
      s3c2
    url: https://me:s3cword@proxy
    # token: s3cdef.0123456789abcdef
    v: "\e[31m"
discovery:
  bootstrapToken:
    token: s3cabc.0123456789abcdef
  timeout: 1m
`
	migrated, err := migrate(text)
	if err != nil {
		t.Fatal(err)
	}
	diff, err := rewrite.Diff(rewrite.Input{Name: "a\x1b.yaml", Content: []byte(text)}, []byte(migrated))
	if err != nil || strings.Contains(diff, "s3c") || strings.Contains(diff, "0123456789") || strings.Contains(diff, "\x1b") {
		t.Errorf("%v\n%s", err, diff)
	}
	for _, line := range []string{"-    some-password: ***", "+    - name: some-password", "+      value: ***", "+  discovery: 1m"} {
		if !strings.Contains(diff, "\n"+line+"\n") {
			t.Errorf("no line %q in:\n%s", line, diff)
		}
	}
}
