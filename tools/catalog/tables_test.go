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

func TestAGateIsWrittenOnceWhileAllComponentsAgreeOnIt(t *testing.T) {
	dir := t.TempDir()
	for minor := 30; minor <= 31; minor++ {
		var rows []string
		for _, sharer := range sharers {
			rows = append(rows, "gates\t"+sharer+"Same")
			if minor == 30 || sharer == "kubelet\t" {
				rows = append(rows, "gates\t"+sharer+"Parted")
			}
		}
		if err := updateTables(dir, minor, rows, true); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(filepath.Join(dir, "gates.tsv"))
	want := "*\tSame\t30-31\nkube-apiserver\tParted\t30-30\nkube-controller-manager\tParted\t30-30\n" +
		"kube-proxy\tParted\t30-30\nkube-scheduler\tParted\t30-30\nkubelet\tParted\t30-31\n"
	if err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
