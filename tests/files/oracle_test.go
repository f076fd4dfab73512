package files_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func fileReaders() []string { return append(apiServerReaders(), "scheduler", "args", "credentials") }

// A quick run checks the bases alone, since the oracle that judges their mutants is compiled from each release.
func TestBasesAndEveryMutantAgainstUpstreamsLoaders(t *testing.T) {
	for release := range catalog.Known().All() {
		for _, b := range basesOf(t, release, append(fileReaders(), "patch")...) {
			for _, c := range b.cases(t, testCase{reader: b.reader, text: b.text}) {
				if findings := c.lint(t, release); finding.Fails(findings, false) {
					t.Errorf("%s %s on %s: %v", b.reader, b.subject, release, findings)
				}
			}
		}
	}
	if !harness.Full() {
		return
	}
	for _, version := range harness.Versions() {
		t.Run(version, func(t *testing.T) {
			oracle := buildOracle(t, harness.Release(version).String())
			plane := harness.NewControlPlane(t, harness.Reference)
			if !harness.Isolate(t) {
				return
			}
			writeCredentials(t, plane)
			release := harness.Release(version)
			var files, patches tally
			cases := fileCases(t, release, fileReaders()...)
			for i, refusal := range ask(t, oracle, cases) {
				files.compareFile(t, cases[i], release, refusal)
			}
			files.Finish(t)
			cases = patchCases(t, release)
			for i, refusal := range ask(t, oracle, cases) {
				patches.comparePatch(t, cases[i], release, refusal)
			}
			patches.Finish(t)
		})
	}
}

// buildOracle compiles it before Isolate, and hands the inner run its path.
func buildOracle(t *testing.T, version string) string {
	t.Helper()
	const variable = "KUBEADM_LINT_TEST_ORACLE"
	if os.Getenv(variable) == "" {
		t.Setenv(variable, filepath.Join(t.TempDir(), "oracle"))
		harness.Must(t, "go", "-C", filepath.Join(harness.Root(), "tools", "catalog"), "run", ".", "build", version, "./oracle", os.Getenv(variable))
	}
	return os.Getenv(variable)
}

func ask(t *testing.T, oracle string, cases []testCase) []string {
	t.Helper()
	var refusals []string
	// Readers leave goroutines behind, so each batch has a process of its own.
	for batch := range slices.Chunk(cases, 2000) {
		var questions []map[string]string
		for _, c := range batch {
			dir := filepath.Join("/run/cases", strconv.Itoa(len(refusals)+len(questions)))
			questions = append(questions, map[string]string{"Reader": c.reader, "Path": c.path(t, dir)})
		}
		input, err := json.Marshal(questions)
		if err != nil {
			t.Fatal(err)
		}
		command := exec.Command(oracle)
		command.Stdin = bytes.NewReader(input)
		var answers []string
		harness.Run(t, command).Decode(t, &answers)
		refusals = append(refusals, answers...)
	}
	return refusals
}
