package harness

import (
	"path/filepath"
	"regexp"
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
