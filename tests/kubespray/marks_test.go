// Package kubespray tests the tracing of templates and the kubespray playbook, with real Ansible.
package kubespray

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func archive(t testing.TB, name string) []txtar.File {
	t.Helper()
	return txtar.Parse([]byte(harness.Read(t, filepath.Join(harness.Root(), "tests", "kubespray", "testdata", name)))).Files
}

func unpack(t testing.TB, dir string, files []txtar.File) {
	t.Helper()
	for _, file := range files {
		harness.Write(t, filepath.Join(dir, file.Name), string(file.Data))
	}
}

var mark = regexp.MustCompile(`# <- ([^#\n]*)`)

// marked lists the lines that end in "# <- WORDS", as "FILE:LINE WORDS".
func marked(files []txtar.File) (places []string) {
	for _, file := range files {
		for i, line := range strings.Split(string(file.Data), "\n") {
			if words := mark.FindStringSubmatch(line); words != nil {
				places = append(places, fmt.Sprintf("%s:%d %s", file.Name, i+1, strings.TrimSpace(words[1])))
			}
		}
	}
	return places
}

func placeOf(f *finding.Finding) string {
	place := f.PlaceToEdit()
	return fmt.Sprintf("%s:%d", place.File, place.Line)
}

func expectSame(t *testing.T, got, want []string) {
	t.Helper()
	got = slices.Clone(got)
	for _, each := range want {
		if i := slices.Index(got, each); i >= 0 {
			got = slices.Delete(got, i, i+1)
		} else {
			t.Errorf("missing: %s", each)
		}
	}
	for _, each := range got {
		t.Errorf("unexpected: %s", each)
	}
}

func onEachAnsible(t *testing.T, test func(*testing.T, *harness.Ansible)) {
	for _, version := range harness.AnsibleVersions() {
		t.Run(version, func(t *testing.T) { test(t, harness.NewAnsible(t, version)) })
	}
}
