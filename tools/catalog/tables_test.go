package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestUpdateTablesReplacesOneReleaseAndKeepsTheOthers(t *testing.T) {
	dir := t.TempDir()
	for _, step := range []struct {
		minor int
		rows  []string
	}{
		{32, []string{"flags\tb\tint", "flags\ta\tbool", "flags\ta\tbool"}},
		{30, []string{"flags\ta\tbool"}},
		{31, []string{"flags\ta\tbool", "flags\tstale\tint"}},
		{33, []string{"flags\ta\tbool"}},
		{31, []string{"flags\tb\tint"}},
	} {
		if err := updateTables(dir, step.minor, step.rows, true); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(filepath.Join(dir, "flags.tsv"))
	if want := "a\tbool\t30-30,32-33\nb\tint\t31-32\n"; err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
