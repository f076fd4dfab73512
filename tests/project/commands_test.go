package project_test

import (
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// notRun has the beginnings of the blocks that no test can run as they stand.
var notRun = []string{
	"go run ./cmd/",       // it ends with make test, and TestTheReadmesFirstCommandRuns runs the rest
	"tests/lab/play ",     // it plays and proves scenes, as make test-full does
	"# A firewall drops ", // it is a scene, which only the lab can run
}

var (
	fence      = regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)^ *```")
	blocksCall = regexp.MustCompile(`harness\.Blocks\(\w+, "([^"]+)", "(\w+)"\)`)
)

// blocksThatTestsRun finds the tests' calls of harness.Blocks. A block that stands in two pages has to be run only once.
func blocksThatTestsRun(t *testing.T) (blocks []string) {
	checkout := os.DirFS(harness.Root())
	sources, _ := fs.Glob(checkout, "tests/*/*_test.go")
	for _, source := range sources {
		text, err := fs.ReadFile(checkout, source)
		if err != nil {
			t.Fatal(err)
		}
		for _, call := range blocksCall.FindAllStringSubmatch(string(text), -1) {
			blocks = append(blocks, harness.Blocks(t, call[1], call[2])...)
		}
	}
	return blocks
}

func TestEveryCommandAndPlayInTheManualIsRun(t *testing.T) {
	run, excused := blocksThatTestsRun(t), map[string]bool{}
	for name, text := range pages(t) {
		for _, match := range fence.FindAllStringSubmatch(text, -1) {
			language, block := match[1], match[2]
			excuse := slices.IndexFunc(notRun, func(beginning string) bool { return strings.HasPrefix(block, beginning) })
			switch {
			case excuse >= 0:
				excused[notRun[excuse]] = true
			case language == "console":
				if !strings.HasPrefix(block, "$ ") {
					t.Errorf("%s: a console block is run only if it begins with '$ ':\n%s", name, block)
				}
			case language == "sh" || language == "yaml" && strings.HasPrefix(block, "- name:") && name != "docs/rules.md":
				if !slices.Contains(run, block) {
					t.Errorf("%s: no test takes this from harness.Blocks and runs it:\n%s", name, block)
				}
			case !slices.Contains([]string{"yaml", "json", "text", "go"}, language):
				t.Errorf("%s: mark commands as sh or console, and output as text, not as %q:\n%s", name, language, block)
			}
		}
	}
	if len(excused) < len(notRun) {
		t.Errorf("of %q, the manual has only %v", notRun, excused)
	}
}

// The second of the two commands is the one that runs this test.
func TestTheReadmesFirstCommandRuns(t *testing.T) {
	first, second, _ := strings.Cut(fence.FindStringSubmatch(pages(t)["README.md"])[2], "\n")
	command := exec.Command("sh", "-c", first)
	command.Dir = harness.Root()
	if got := harness.Run(t, command); got.Status != 0 || !strings.Contains(got.Stdout, "[shared-resolv-conf]") || second != "make test\n" {
		t.Errorf("%s, and then %s: %+v", first, second, got)
	}
}
