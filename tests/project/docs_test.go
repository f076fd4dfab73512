// Package project_test holds the project to its own documents: the manual's commands, its links and the import direction.
package project_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func pages(t *testing.T) map[string]string {
	all := map[string]string{}
	for _, pattern := range []string{"*.md", "docs/*.md", "roles/*/README.md"} {
		paths, _ := filepath.Glob(filepath.Join(harness.Root(), pattern))
		for _, path := range paths {
			name, _ := filepath.Rel(harness.Root(), path)
			all[name] = harness.Read(t, path)
		}
	}
	return all
}

func TestCommandsInTheManualPrintWhatItShows(t *testing.T) {
	bin := filepath.Dir(harness.Binary(t))
	ran := 0
	for name, text := range pages(t) {
		if !strings.Contains(text, "```console") {
			continue
		}
		for _, block := range harness.Blocks(t, name, "console") {
			for _, step := range strings.Split("\n"+strings.TrimSuffix(block, "\n"), "\n$ ")[1:] {
				line, want := splitStep(step)
				command := exec.Command("sh", "-c", "exec 2>&1\n"+line)
				command.Dir, command.Env = harness.Root(), append(os.Environ(), "PATH="+bin+":"+os.Getenv("PATH"))
				if diff := cmp.Diff(want, strings.TrimSuffix(harness.Run(t, command).Stdout, "\n")); diff != "" {
					t.Errorf("%s: %s (-shown +printed):\n%s", name, line, diff)
				}
				ran++
			}
		}
	}
	if ran == 0 {
		t.Error("the manual shows no command")
	}
}

// splitStep parts a command, which may go on after a backslash, from its output.
func splitStep(step string) (command, output string) {
	command, output, _ = strings.Cut(strings.ReplaceAll(step, "\\\n", ""), "\n")
	return command, output
}

var (
	relativeLink = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading      = regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation  = regexp.MustCompile(`[^\w -]`)
)

// anchors lists those that GitHub makes of a page's headings.
func anchors(page string) (found []string) {
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		found = append(found, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return found
}

func TestLinksLeadToFilesAndHeadings(t *testing.T) {
	for name, text := range pages(t) {
		for _, link := range relativeLink.FindAllStringSubmatch(text, -1) {
			target := filepath.Join(harness.Root(), name)
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(target), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", name, err)
			} else if link[2] != "" && !slices.Contains(anchors(harness.Read(t, target)), link[2]) {
				t.Errorf("%s: no heading fits %s#%s", name, link[1], link[2])
			}
		}
	}
}
