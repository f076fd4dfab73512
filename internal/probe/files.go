package probe

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
)

// Path is a file or a directory.
type Path struct {
	Mode fs.FileMode
	// Entries are the first few of a directory.
	Entries []string
}

// Disk is a file system, in bytes and in inodes. One that makes inodes as it needs them counts none.
type Disk struct {
	Size, Free, Inodes, FreeInodes uint64
	// Overlay tells that it is an overlay, as the root of a container is.
	Overlay bool
}

// IsMissing reports whether an error says that a file is not there.
func IsMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// ReadText reads a file, up to the size that the linter takes.
func ReadText(_ context.Context, path string) (string, error) {
	content, err := lint.ReadFile(path)
	return string(content), err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// InspectPath follows links.
func InspectPath(_ context.Context, path string) (Path, error) {
	const fewEntries = 3
	info, err := os.Stat(path)
	if err != nil {
		return Path{}, err
	}
	found := Path{Mode: info.Mode()}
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
	return IsMissing(err)
}

// ListFiles returns the files in and below a directory, in lexical order. Like kubeadm, it follows no link to a directory.
func ListFiles(_ context.Context, dir string) (files []string, err error) {
	err = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, path)
		}
		return err
	})
	return files, err
}

// ReadLink returns what a symbolic link says.
func ReadLink(_ context.Context, path string) (string, error) { return os.Readlink(path) }
