package probe

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

func readText(_ context.Context, path string) (string, error) {
	content, err := lint.ReadFile(path)
	return string(content), err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func inspectPath(_ context.Context, path string) (preflight.Path, error) {
	const fewEntries = 3
	info, err := os.Stat(path)
	if err != nil {
		return preflight.Path{}, err
	}
	found := preflight.Path{Mode: info.Mode()}
	if !info.IsDir() {
		return found, nil
	}
	dir, err := os.Open(path)
	if err != nil {
		return found, err
	}
	defer dir.Close()
	if found.Entries, err = dir.Readdirnames(fewEntries); errors.Is(err, io.EOF) {
		err = nil
	}
	slices.Sort(found.Entries)
	return found, err
}

// nearestDirectory returns the path or, if it has yet to be made, the closest directory above it.
func nearestDirectory(path string) string {
	for !exists(path) && path != filepath.Dir(path) {
		path = filepath.Dir(path)
	}
	return path
}

// Lacks reports whether a path surely leads to nothing. One that this user may not look at is not lacking.
func Lacks(path string) bool {
	_, err := os.Stat(path)
	return preflight.Fact[fs.FileInfo]{Err: err}.Missing()
}
