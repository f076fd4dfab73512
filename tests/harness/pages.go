package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

// Blocks returns the fenced blocks of one language in a page of the checkout, such as docs/ansible.md. There must be some.
func Blocks(tb testing.TB, page, language string) []string {
	tb.Helper()
	var blocks []string
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```").FindAllStringSubmatch(Read(tb, filepath.Join(Root(), page)), -1) {
		blocks = append(blocks, match[1])
	}
	if len(blocks) == 0 {
		tb.Fatalf("%s has no %s block", page, language)
	}
	return blocks
}

// Shell runs a block of commands from the manual in a directory, with this controller's programs and settings. It stops at the first that fails.
func (a *Ansible) Shell(tb testing.TB, dir, block string) Outcome {
	tb.Helper()
	command := exec.Command("bash", "-ec", `PATH=$0:$PATH; `+block, a.bin)
	command.Dir, command.Env = dir, slices.Concat(os.Environ(), a.Env, []string{"ANSIBLE_CALLBACK_PLUGINS="})
	return Run(tb, command)
}
