package checks_test

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/checkname"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/checks"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/checktest"
)

// declared maps the source file of each check to its value, which it finds in the lists by its name.
func declared(t *testing.T) map[string]*check.Check {
	files, _ := filepath.Glob("*/*.go")
	found := map[string]*check.Check{}
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`[^*]check\.Check\{(?:\s*Name:\s+"([^"]+)")?`).FindAllSubmatch(source, -1) {
			i := slices.IndexFunc(checks.All(), func(c *check.Check) bool { return c.Name == string(match[1]) })
			switch {
			case i < 0:
				t.Errorf("%s declares a check %q that is not listed, or does not begin with its Name", file, match[1])
			case found[file] != nil:
				t.Errorf("%s declares more than one check", file)
			default:
				found[file] = checks.All()[i]
			}
		}
	}
	if len(found) != len(checks.All()) {
		t.Errorf("%d checks are declared, and %d are listed", len(found), len(checks.All()))
	}
	return found
}

func TestFixtures(t *testing.T) {
	for file, c := range declared(t) {
		name := strings.TrimSuffix(file, ".go")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			seen := map[preflight.Status]bool{}
			for _, each := range checktest.Load[[]checktest.Case](t, filepath.Join(filepath.Dir(name), "testdata", filepath.Base(name)+".yaml")) {
				t.Run(each.Name, func(t *testing.T) {
					report, err := each.Run(t, c)
					if err != nil {
						t.Fatal(err)
					}
					each.Expect(t, report)
					for _, result := range report.Checks {
						seen[result.Status] = true
					}
				})
			}
			if !isSelection() {
				expectSeverity(t, c, seen)
			}
		})
	}
}

// isSelection reports whether -run picks single cases, which need not provoke everything.
func isSelection() bool { return strings.Count(flag.Lookup("test.run").Value.String(), "/") > 2 }

func expectSeverity(t *testing.T, c *check.Check, seen map[preflight.Status]bool) {
	fails, warns := c.Severity != finding.Warning, c.Severity != finding.Error
	if seen[preflight.Fail] != fails || warns && !seen[preflight.Warn] || c.Own && !warns && seen[preflight.Warn] || !seen[preflight.Pass] {
		t.Errorf("%s is declared as %q. Its cases have to give that and a pass, and they give %v", c.Name, c.Severity, slices.Sorted(maps.Keys(seen)))
	}
}

func TestNothingObjectsToAHealthyHost(t *testing.T) {
	for _, each := range checktest.Load[[]checktest.Case](t, "testdata/sound.yaml") {
		t.Run(each.Name, func(t *testing.T) {
			report, err := each.Run(t, checks.All()...)
			if err != nil {
				t.Fatal(err)
			}
			each.Expect(t, report)
			for _, result := range report.Checks {
				if _, known := checkname.Find(result.Name); !known || result.Message == "" {
					t.Errorf("%+v has no message, or no declaration: run make docs", result)
				}
			}
		})
	}
}
