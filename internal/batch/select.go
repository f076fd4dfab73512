package batch

import (
	"bytes"
	"path/filepath"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
)

// A file's kind is near its top.
const kindWithin = 32 << 10

// isMeantForUs tells a file that is to be linted from templates and from YAML of other kinds.
// declared tells that the user has said what the files are.
func (f File) isMeantForUs(declared bool) bool {
	file := f.Parsed
	if file.Refusal != nil {
		// One bad byte must not hide a file, so what is left of its text decides.
		lines := bytes.SplitAfterN(bytes.Map(asciiOnly, f.Content[:min(len(f.Content), kindWithin)]), []byte("\n"), 500)
		file = input.ParseBriefly(file.Name, bytes.Join(lines[:max(len(lines)-1, 1)], nil), f.As)
	}
	switch {
	case file.IsTemplate():
		return false
	case declared && file.As != "":
		return true
	}
	return !file.IsForeign() && (!file.MayBeForKustomize() || !isInKustomization(file.Name))
}

func asciiOnly(r rune) rune {
	if r == '\n' || r >= ' ' && r <= '~' {
		return r
	}
	return -1
}

// isInKustomization reports whether a kustomization in the file's directory, or in one above it, names the file.
func isInKustomization(path string) bool {
	const mostLevels = 4
	dir, below := filepath.Dir(path), filepath.Base(path)
	for range mostLevels {
		for _, name := range []string{"kustomization.yaml", "kustomization.yml", "Kustomization"} {
			if candidate := filepath.Join(dir, name); leadsToFile(candidate) {
				if text, err := lint.ReadFile(candidate); err == nil && bytes.Contains(text, []byte(below)) {
					return true
				}
			}
		}
		absolute, _ := filepath.Abs(dir) // with no working directory nothing is found
		dir, below = filepath.Dir(absolute), filepath.Base(absolute)+"/"+below
	}
	return false
}
