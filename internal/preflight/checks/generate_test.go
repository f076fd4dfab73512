package checks_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/checkname"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/checks"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/fleet"
)

// values returns the declarations of the checks that are values.
func values() (declarations []checkname.Declaration) {
	for _, c := range checks.All() {
		declarations = append(declarations, c.Declaration())
	}
	for _, c := range fleet.Checks() {
		declarations = append(declarations, c.Declaration())
	}
	return declarations
}

func TestGeneratedTableOfChecks(t *testing.T) {
	const path, marker = "../../../docs/preflight.md", "<!-- The rest is generated from the checks' declarations by \"make docs\". -->\n"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	declarations := values()
	// The others are not taken from host.tsv, which may be stale in this very run.
	for _, d := range checkname.Declarations() {
		if d.Scope == checkname.Cluster && !slices.ContainsFunc(checks.All(), func(c *check.Check) bool { return c.Name == d.Name }) {
			declarations = append(declarations, d)
		}
	}
	var want strings.Builder
	written, _, _ := strings.Cut(string(page), marker)
	want.WriteString(written + marker)
	for _, section := range []struct {
		title string
		scope checkname.Scope
		own   bool
	}{
		{"kubeadm's node checks", checkname.Node, false}, {"Node checks that kubeadm lacks", checkname.Node, true},
		{"Comparisons between hosts", checkname.Fleet, true}, {"kubeadm's cluster checks", checkname.Cluster, false},
	} {
		fmt.Fprintf(&want, "\n### %s\n\n| Name | When | Level | What holds if it passes | Remedy |\n|---|---|---|---|---|\n", section.title)
		for _, d := range declarations {
			if d.Scope == section.scope && d.Own == section.own {
				fmt.Fprintf(&want, "| `%s` | %s | %s | %s | %s |\n", d.Name, d.When, d.Level, d.Summary, d.Remedy)
			}
		}
	}
	expectFile(t, path, want.String())
}

func TestGeneratedNames(t *testing.T) {
	var want strings.Builder
	for _, d := range values() {
		want.WriteString(d.Line())
	}
	expectFile(t, "../../checkname/host.tsv", want.String())
}

func expectFile(t *testing.T, path, want string) {
	switch page, _ := os.ReadFile(path); {
	case want == string(page):
	case os.Getenv("UPDATE") == "":
		t.Errorf("%s is stale: run make docs", path)
	default:
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
