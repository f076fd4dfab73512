// Package releases_test holds what the code knows of changes between releases to its sources and its tests.
package releases_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// change is the declaration of a catalog.Change.
type change struct {
	name, comment string
	// releases has Since, and those with a backport.
	releases []int
}

func declaredChanges(t *testing.T) []change {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(harness.Root(), "internal", "catalog", "changes_*.go"))
	var changes []change
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			group, ok := declaration.(*ast.GenDecl)
			if !ok || group.Tok != token.VAR {
				t.Fatalf("%s declares more than changes", path)
			}
			for _, spec := range group.Specs {
				changes = append(changes, changeOf(group, spec.(*ast.ValueSpec)))
			}
		}
	}
	if len(changes) == 0 {
		t.Fatal("no change is declared")
	}
	return changes
}

func changeOf(group *ast.GenDecl, spec *ast.ValueSpec) change {
	c := change{name: spec.Names[0].Name, comment: spec.Doc.Text()}
	if !group.Lparen.IsValid() {
		c.comment = group.Doc.Text()
	}
	// A release is the first number of the change, and of each backport.
	ast.Inspect(spec, func(node ast.Node) bool {
		if literal, ok := node.(*ast.CompositeLit); ok && len(literal.Elts) > 0 {
			first := literal.Elts[0]
			if pair, ok := first.(*ast.KeyValueExpr); ok {
				first = pair.Value
			}
			if number, ok := first.(*ast.BasicLit); ok {
				release, _ := strconv.Atoi(number.Value)
				c.releases = append(c.releases, release)
			}
		}
		return true
	})
	return c
}

func TestEveryChangeLinksToTheSourceOfItsRelease(t *testing.T) {
	link := regexp.MustCompile(`https://github\.com/kubernetes/kubernetes/blob/v1\.(\d+)\.\d+\S*/\S+`)
	for _, c := range declaredChanges(t) {
		// What a change removes can only be shown in the release before it.
		fits := slices.ContainsFunc(link.FindAllStringSubmatch(c.comment, -1), func(match []string) bool {
			tagged, _ := strconv.Atoi(match[1])
			return slices.Contains(c.releases, tagged) || slices.Contains(c.releases, tagged+1)
		})
		if !fits || !regexp.MustCompile(fmt.Sprintf(`^%s\b.* \w`, c.name)).MatchString(c.comment) {
			t.Errorf("%s needs a comment that says what is new, and a link to the tagged source of 1.%d", c.name, c.releases[0])
		}
	}
}
