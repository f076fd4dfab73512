package batch

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

// exclusions is the patterns of the paths that are left out of a directory.
type exclusions []string

func (e exclusions) check() error {
	for _, pattern := range e {
		if pattern == "" || !doublestar.ValidatePattern(pattern) {
			return fmt.Errorf("%s is not a pattern of paths such as 'vendor' or 'roles/*/templates'", words.Quote(pattern))
		}
	}
	return nil
}

// match reports whether a pattern matches the end of a path or, if the pattern is absolute, the whole of it.
func (e exclusions) match(path string) bool {
	for _, pattern := range e {
		pattern, subject := filepath.Clean(pattern), filepath.Clean(path)
		if filepath.IsAbs(pattern) {
			subject, _ = filepath.Abs(path) // with no working directory nothing matches
		} else {
			pattern, subject = "**/"+pattern, strings.TrimPrefix(subject, "/")
		}
		if doublestar.MatchUnvalidated(pattern, subject) {
			return true
		}
	}
	return false
}

// matchAbove also tries the directories that a path goes through.
func (e exclusions) matchAbove(path string) bool {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if e.match(path) {
			return true
		}
	}
	return false
}
