package main

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestChangedFilesAreListedWithWhatRestsOnThem(t *testing.T) {
	const link = "// https://github.com/kubernetes/kubernetes/blob/v1.34.4/"
	dependents, err := dependentsIn(fstest.MapFS{
		"internal/catalog/changes_one.go": {Data: []byte("var (\n\t// A: new.\n\t" + link + "a.go\n\tA = Change{}\n\t" + link + "b.go\n\tB = Change{}\n)\n")},
		"internal/rules/one.go":           {Data: []byte(link + "a.go#L7\nvar one = &rule.Rule{\n\tID:   \"one-rule\",\n}\n")},
		"internal/model/table.go":         {Data: []byte(link + "gone.go\n")},
		"internal/model/table_test.go":    {Data: []byte(link + "a.go\n")},
	})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	compareSources(&out,
		map[string]string{"a.go": "one\ntwo\n", "b.go": "one  =  1\n", "gone.go": "one\n"},
		map[string]string{"a.go": "one\nthree\nfour\n", "b.go": "// a comment\none = 1\n", "new.go": "one\n"}, dependents)
	const want = `
a.go: +2 -1 lines
    catalog.A
    internal/rules/one.go (one-rule)

gone.go: +0 -1 lines, gone
    internal/model/table.go

new.go: +1 -0 lines, new
    nothing links to it
`
	if out.String() != want {
		t.Errorf("got:\n%s", &out)
	}
}
