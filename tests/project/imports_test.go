package project_test

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

const internal = "github.com/kubeadm-lint/kubeadm-lint/internal/"

// linked maps every package of the binary to its imports.
func linked(t *testing.T) map[string][]string {
	command := exec.Command("go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./cmd/kubeadm-lint")
	command.Dir = harness.Root()
	outcome := harness.Run(t, command)
	if outcome.Status != 0 {
		t.Fatal(outcome.Stderr)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(outcome.Stdout) {
		words := strings.Fields(line)
		packages[words[0]] = words[1:]
	}
	return packages
}

func TestImportsPointUpTheListInTheArchitecturePage(t *testing.T) {
	var order []string
	page := harness.Read(t, filepath.Join(harness.Root(), "docs", "architecture.md"))
	for _, row := range regexp.MustCompile("(?m)^\\| `internal/(\\w+)`").FindAllStringSubmatch(page, -1) {
		order = append(order, row[1])
	}
	rank := func(path string) int {
		top, _, _ := strings.Cut(strings.TrimPrefix(path, internal), "/")
		return slices.Index(order, top)
	}
	for path, imports := range linked(t) {
		if strings.HasPrefix(path, internal) && rank(path) < 0 {
			t.Errorf("%s is not on the page", path)
		}
		for _, imported := range imports {
			if strings.HasPrefix(path, internal) && strings.HasPrefix(imported, internal) && rank(imported) > rank(path) {
				t.Errorf("%s imports %s, which is below it", path, imported)
			}
		}
	}
}

func TestWhatJudgesDoesNoIO(t *testing.T) {
	for path, imports := range linked(t) {
		name, _ := strings.CutPrefix(path, internal)
		pure := strings.HasPrefix(name, "lint/rule") || slices.Contains([]string{"input", "model", "version", "words", "yamldoc", "systemd", "catalog", "preflight", "preflight/fleet"}, name)
		for _, imported := range imports {
			if pure && slices.Contains([]string{"os", "os/exec", "net/http"}, imported) {
				t.Errorf("%s imports %s", path, imported)
			}
		}
	}
}

func TestPackagesThatSlowTheStartAreNotLinked(t *testing.T) {
	for path := range linked(t) {
		for _, costly := range []string{"k8s.io/client-go/", "k8s.io/api/", "k8s.io/apimachinery/pkg/apis/", "google.golang.org/grpc", "testing"} {
			if strings.HasPrefix(path, costly) {
				t.Errorf("%s is linked", path)
			}
		}
	}
}
