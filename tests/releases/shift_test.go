package releases_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// shifter is laid over the catalog when the unit tests are compiled, so that one binary serves every shift.
const shifter = `package catalog

import (
	"fmt"
	"os"
)

func init() {
	var name string
	var by Release
	fmt.Sscan(os.Getenv("SHIFT"), &name, &by)
	if change := (map[string]*Change{%s})[name]; change != nil {
		change.Since += by
		for i := range change.Backports {
			change.Backports[i].Release += by
		}
	}
}
`

func TestAUnitTestFailsWhenAChangeIsMovedByOneRelease(t *testing.T) {
	changes := declaredChanges(t)
	_, sources := load(t)
	suites := newSuites(t, changes)
	for _, c := range changes {
		candidates := nearestFirst(sources, c)
		if len(candidates) == 0 {
			t.Errorf("no code asks for %s", c.name)
			continue
		}
		for _, by := range []int{-1, +1} {
			if !slices.ContainsFunc(candidates, func(s *source) bool { return suites.notice(s, fmt.Sprint(c.name, " ", by)) }) {
				t.Errorf("no test notices when %s moves from 1.%d to 1.%d", c.name, c.releases[0], c.releases[0]+by)
			}
		}
	}
	t.Logf("moved %d changes either way, under the tests of %d packages", len(changes), len(suites.binaries))
}

// nearestFirst returns the packages whose tests may have a change's cases: those around the ones that ask for it, and the rules'.
func nearestFirst(sources []*source, c change) []*source {
	askers := slices.DeleteFunc(slices.Clone(sources), func(s *source) bool { return !s.asks(c) })
	nearness := func(s *source) (shared int) {
		for _, asker := range askers {
			a, b := strings.Split(s.ImportPath[len(internal):]+"/", "/"), strings.Split(asker.ImportPath[len(internal):]+"/", "/")
			n := 0
			for n < min(len(a), len(b)) && a[n] == b[n] {
				n++
			}
			shared = max(shared, n)
		}
		return shared
	}
	candidates := slices.DeleteFunc(slices.Clone(sources), func(s *source) bool {
		return len(askers) == 0 || len(s.TestGoFiles)+len(s.XTestGoFiles) == 0 || nearness(s) == 0 && !strings.Contains(s.ImportPath, "/lint/rules/")
	})
	slices.SortStableFunc(candidates, func(a, b *source) int { return nearness(b) - nearness(a) })
	return candidates
}

// suites compiles the tests of a package once, when they are first needed.
type suites struct {
	t        *testing.T
	overlay  string
	binaries map[*source]string
}

func newSuites(t *testing.T, changes []change) *suites {
	var table strings.Builder
	for _, c := range changes {
		fmt.Fprintf(&table, "%q: &%[1]s,", c.name)
	}
	dir := t.TempDir()
	code, overlay := filepath.Join(dir, "shift.go"), filepath.Join(dir, "overlay.json")
	replace, _ := json.Marshal(map[string]any{"Replace": map[string]string{filepath.Join(harness.Root(), "internal", "catalog", "shift.go"): code}})
	for path, content := range map[string][]byte{code: fmt.Appendf(nil, shifter, &table), overlay: replace} {
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return &suites{t, overlay, map[*source]string{}}
}

// notice reports whether a package's tests fail under a shift.
func (s *suites) notice(tested *source, shift string) bool {
	if s.binaries[tested] == "" {
		s.binaries[tested] = filepath.Join(s.t.TempDir(), "test")
		goCommand(s.t, "test", "-c", "-vet=off", "-ldflags=-s -w", "-overlay", s.overlay, "-o", s.binaries[tested], tested.ImportPath)
		if s.notice(tested, "") {
			s.t.Fatalf("the tests of %s fail with no change moved", tested.ImportPath)
		}
	}
	command := exec.Command(s.binaries[tested], "-test.failfast")
	command.Dir, command.Env = tested.Dir, append(os.Environ(), "SHIFT="+shift, "UPDATE=")
	return command.Run() != nil
}
