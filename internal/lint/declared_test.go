package lint_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
)

// A rule that no topic lists would have no page, could not be switched off, and would be missing from SARIF's list.
// One that is listed is provoked by its bad example.
func TestEveryDeclaredRuleIsListedInATopic(t *testing.T) {
	declared := 0
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		text, err := os.ReadFile(path)
		if err != nil || !strings.Contains(string(text), "rule.Rule{") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, text, 0)
		for _, id := range ruleIDsIn(file) {
			declared++
			if _, err := lint.Find(id); err != nil {
				t.Errorf("%s declares %s, and no topic lists it", path, id)
			}
		}
		return err
	})
	if listed := len(lint.Rules()); err != nil || declared != listed {
		t.Errorf("%d rules are declared and %d listed: %v", declared, listed, err)
	}
}

func ruleIDsIn(file *ast.File) (ids []string) {
	for node := range ast.Preorder(file) {
		literal, ok := node.(*ast.CompositeLit)
		if !ok || literal.Type == nil || types.ExprString(literal.Type) != "rule.Rule" {
			continue
		}
		for _, element := range literal.Elts {
			if field, ok := element.(*ast.KeyValueExpr); ok && types.ExprString(field.Key) == "ID" {
				id, _ := strconv.Unquote(types.ExprString(field.Value))
				ids = append(ids, id)
			}
		}
	}
	return ids
}
