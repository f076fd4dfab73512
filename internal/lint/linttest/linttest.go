// Package linttest runs the linter over fixtures that carry their expectations.
//
// A fixture is a txtar archive. Each file's name is a description, and then any of the words version=1.33,
// kubeadm=1.34, as=patch and allow-newer; version defaults to rule.ExampleVersion, and version= leaves it open.
// A line that should have findings ends in a comment with one entry for each, separated by " ; ":
//
//	maxPods: "110" # want error wrong-type: remove the quotes ; warning other-rule
//
// The text after the colon must occur in the finding's path, message or remedy. Any other finding fails the test.
package linttest

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
)

// Run runs every archive in the calling package's testdata.
func Run(t *testing.T) {
	t.Helper()
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			t.Run(filepath.Base(path)+"/"+file.Name, func(t *testing.T) { check(t, file) })
		}
	}
}

func check(t *testing.T, file txtar.File) {
	t.Helper()
	linter, err := lint.New(optionsIn(file.Name))
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	var wants []string
	for line := range strings.Lines(string(file.Data)) {
		code, want, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " # want ")
		text.WriteString(code + "\n")
		wants = append(wants, want)
	}
	findings := linter.Text("fixture", []byte(text.String())).Findings
	for i, entries := range wants {
		for want := range strings.SplitSeq(entries, " ; ") {
			if match := slices.IndexFunc(findings, func(f finding.Finding) bool { return f.Line == i+1 && matches(&f, want) }); match >= 0 {
				findings = slices.Delete(findings, match, match+1)
			} else if want != "" {
				t.Errorf("line %d lacks: %s", i+1, want)
			}
		}
	}
	for i := range findings {
		t.Errorf("unexpected: %s", report.Line(&findings[i]))
	}
}

func matches(f *finding.Finding, want string) bool {
	head, words, _ := strings.Cut(want, ": ")
	return head == string(f.Severity)+" "+f.Rule && f.Hint != "" && strings.Contains(f.Path+": "+f.Message+"; "+f.Hint, words)
}

func optionsIn(name string) lint.Options {
	options := lint.Options{KubernetesVersion: rule.ExampleVersion}
	for word := range strings.FieldsSeq(name) {
		switch key, value, isSetting := strings.Cut(word, "="); {
		case word == "allow-newer":
			options.AllowNewer = true
		case !isSetting:
		case key == "version":
			options.KubernetesVersion = value
		case key == "kubeadm":
			options.KubeadmVersion = value
		case key == "as":
			options.As = value
		}
	}
	return options
}
