// Package linttest runs the linter over fixtures that carry their expectations.
//
// A fixture is a txtar archive. Each file's name is a description, and then any of the words version=1.33,
// kubeadm=1.34, as=patch and allow-newer; version defaults to rule.ExampleVersion, and version= leaves it open.
// A line that should have findings ends in a comment with one entry for each, separated by " ; ":
//
//	maxPods: "110" # want error wrong-type: remove the quotes ; warning other-rule
//
// The text after the colon must occur in the finding's path, message or remedy. Any other finding fails the test.
//
// With across=1.34 in its name, a file is linted for 1.33 and for 1.34, as the case of a change between them.
// An entry that begins with "before" or "from" then holds for only one of the two:
//
//	encryptionAlgorithm: ECDSA-P384 # want before error kubeadm-choice
package linttest

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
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
			t.Run(filepath.Base(path)+"/"+file.Name, func(t *testing.T) {
				options, across := optionsIn(file.Name)
				check(t, file, options, "from ", "before ")
				if across != 0 {
					options.KubernetesVersion = (across - 1).String()
					check(t, file, options, "before ", "from ")
				}
			})
		}
	}
}

// check lints a file once. side and otherSide begin the entries that hold for this run, and those that do not.
func check(t *testing.T, file txtar.File, options lint.Options, side, otherSide string) {
	t.Helper()
	linter, err := lint.New(options)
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
			if want = strings.TrimPrefix(want, side); strings.HasPrefix(want, otherSide) {
				continue
			}
			if match := slices.IndexFunc(findings, func(f finding.Finding) bool { return f.Line == i+1 && matches(&f, want) }); match >= 0 {
				findings = slices.Delete(findings, match, match+1)
			} else if want != "" {
				t.Errorf("on %s, line %d lacks: %s", options.KubernetesVersion, i+1, want)
			}
		}
	}
	for i := range findings {
		t.Errorf("on %s, unexpected: %s", options.KubernetesVersion, report.Line(&findings[i]))
	}
}

func matches(f *finding.Finding, want string) bool {
	head, words, _ := strings.Cut(want, ": ")
	return head == string(f.Severity)+" "+f.Rule && f.Hint != "" && strings.Contains(f.Path+": "+f.Message+"; "+f.Hint, words)
}

func optionsIn(name string) (options lint.Options, across catalog.Release) {
	options = lint.Options{KubernetesVersion: rule.ExampleVersion}
	for word := range strings.FieldsSeq(name) {
		switch key, value, isSetting := strings.Cut(word, "="); {
		case word == "allow-newer":
			options.AllowNewer = true
		case !isSetting:
		case key == "version":
			options.KubernetesVersion = value
		case key == "across":
			options.KubernetesVersion, across = value, version.Parse(value).Release
		case key == "kubeadm":
			options.KubeadmVersion = value
		case key == "as":
			options.As = value
		}
	}
	return options, across
}
