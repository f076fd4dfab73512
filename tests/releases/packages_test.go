package releases_test

import (
	"encoding/json"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

const (
	internal    = "github.com/kubeadm-lint/kubeadm-lint/internal/"
	catalogPath = internal + "catalog"
)

// source is one of the product's packages, with its types.
type source struct {
	ImportPath, Dir, Export            string
	GoFiles, TestGoFiles, XTestGoFiles []string

	files []*ast.File
	types types.Info
}

func goCommand(t *testing.T, args ...string) string {
	t.Helper()
	command := exec.Command("go", args...)
	command.Dir = harness.Root()
	output, err := command.Output()
	if failure, ok := err.(*exec.ExitError); ok { //nolint:errorlint // Output returns it as it is
		t.Fatalf("go %s: %s", args[0], failure.Stderr)
	} else if err != nil {
		t.Fatal(err)
	}
	return string(output)
}

// load type-checks the packages below internal, each against the compiled form of its imports.
func load(t *testing.T) (*token.FileSet, []*source) {
	t.Helper()
	listing := json.NewDecoder(strings.NewReader(goCommand(t, "list", "-deps", "-export", "-json", "./internal/...")))
	var own []*source
	exports := map[string]string{}
	for listing.More() {
		s := &source{types: types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}}}
		if err := listing.Decode(s); err != nil {
			t.Fatal(err)
		}
		if exports[s.ImportPath] = s.Export; strings.HasPrefix(s.ImportPath, internal) {
			own = append(own, s)
		}
	}
	positions := token.NewFileSet()
	config := types.Config{Importer: importer.ForCompiler(positions, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })}
	for _, s := range own {
		for _, name := range s.GoFiles {
			file, err := parser.ParseFile(positions, filepath.Join(s.Dir, name), nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			s.files = append(s.files, file)
		}
		if _, err := config.Check(s.ImportPath, positions, s.files, &s.types); err != nil {
			t.Fatal(err)
		}
	}
	return positions, own
}

// asks reports whether the package uses a change.
func (s *source) asks(c change) bool {
	for _, used := range s.types.Uses {
		if used.Name() == c.name && used.Pkg() != nil && used.Pkg().Path() == catalogPath {
			return true
		}
	}
	return false
}
