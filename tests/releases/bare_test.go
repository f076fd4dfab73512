package releases_test

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
	"testing"
)

// A smaller number is a distance between releases, such as the three by which a kubelet may lag.
const smallestRelease = 20

func TestNoReleaseIsWrittenAsANumber(t *testing.T) {
	positions, sources := load(t)
	for _, s := range sources {
		for _, file := range s.files {
			if s.ImportPath == catalogPath && strings.HasPrefix(filepath.Base(positions.File(file.Pos()).Name()), "change") {
				continue
			}
			ast.Inspect(file, func(node ast.Node) bool {
				expression, ok := node.(ast.Expr)
				if ok && s.isBareRelease(expression) {
					t.Errorf("%s: declare a catalog.Change in place of %s", positions.Position(node.Pos()), types.ExprString(expression))
					return false
				}
				return true
			})
		}
	}
}

// isBareRelease finds a constant of the type Release, and a comparison of a constant with a version's minor or patch.
func (s *source) isBareRelease(expression ast.Expr) bool {
	if comparison, ok := expression.(*ast.BinaryExpr); ok && comparison.Op.Precedence() == token.EQL.Precedence() {
		for _, sides := range [][2]ast.Expr{{comparison.X, comparison.Y}, {comparison.Y, comparison.X}} {
			_, isLiteral := sides[1].(*ast.BasicLit)
			text := types.ExprString(sides[0])
			if strings.HasSuffix(text, ".Minor()") && s.number(sides[1]) >= smallestRelease ||
				strings.HasSuffix(text, ".Patch") && isLiteral && s.number(sides[1]) > 0 {
				return true
			}
		}
	}
	return s.number(expression) >= smallestRelease && s.types.TypeOf(expression).String() == catalogPath+".Release"
}

// number returns the value of a whole constant, and 0 for any other expression.
func (s *source) number(expression ast.Expr) int64 {
	value := s.types.Types[expression].Value
	if value == nil || value.Kind() != constant.Int {
		return 0
	}
	number, _ := constant.Int64Val(value)
	return number
}
