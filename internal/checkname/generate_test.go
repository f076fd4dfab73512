package checkname

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestGeneratedTableOfChecks(t *testing.T) {
	const path, marker = "../../docs/preflight.md", "<!-- The rest is generated from internal/checkname by \"make docs\". -->\n"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var want strings.Builder
	written, _, _ := strings.Cut(string(page), marker)
	want.WriteString(written + marker)
	for _, section := range []struct {
		title string
		scope Scope
		own   bool
	}{
		{"kubeadm's node checks", Node, false}, {"Node checks that kubeadm lacks", Node, true},
		{"Comparisons between hosts", Fleet, true}, {"kubeadm's cluster checks", Cluster, false},
	} {
		fmt.Fprintf(&want, "\n### %s\n\n| Name | When | Level | Passes if | Remedy |\n|---|---|---|---|---|\n", section.title)
		for _, d := range Declarations() {
			if d.Scope == section.scope && d.Own == section.own {
				fmt.Fprintf(&want, "| `%s` | %s | %s | %s | %s |\n", d.Name, d.When, d.Level, d.Summary, d.Remedy)
			}
		}
	}
	switch {
	case want.String() == string(page):
	case os.Getenv("UPDATE") == "":
		t.Errorf("%s is stale: run make docs", path)
	default:
		if err := os.WriteFile(path, []byte(want.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
