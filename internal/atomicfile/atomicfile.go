// Package atomicfile rewrites a user's file so that a reader, or a crash, finds the old content or the new and never a part.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// Replace gives an existing regular file new content and keeps its mode, owner and ACL. A symlink stays, and its target changes.
func Replace(path string, content []byte) error {
	target, info, err := resolve(path)
	if err != nil {
		return err
	}
	temporary, err := writeBeside(target, ".kubeadm-lint.*", content, info)
	if err != nil {
		return err
	}
	if err := os.Rename(temporary, target); err != nil {
		return errors.Join(err, os.Remove(temporary))
	}
	return nil
}

// Backup copies a file, with its mode and owner, to a new name beside it and returns that name.
func Backup(path string) (string, error) {
	target, info, err := resolve(path)
	if err != nil {
		return "", err
	}
	content, err := os.ReadFile(target)
	if err != nil {
		return "", err
	}
	// The form of Ansible's backups. The last '*' becomes a number that no other file has.
	return writeBeside(target, filepath.Base(target)+".*."+time.Now().Format("2006-01-02@15:04:05")+"~", content, info)
}

func resolve(path string) (string, fs.FileInfo, error) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", nil, err
	}
	info, err := os.Stat(target)
	if err == nil && !info.Mode().IsRegular() {
		err = fmt.Errorf("%s is not a regular file", path)
	}
	return target, info, err
}

func writeBeside(target, pattern string, content []byte, like fs.FileInfo) (string, error) {
	file, err := os.CreateTemp(filepath.Dir(target), pattern)
	if err != nil {
		return "", fmt.Errorf("cannot write beside %s: %w", target, err)
	}
	if err := errors.Join(fill(file, content, target, like), file.Close()); err != nil {
		return "", errors.Join(fmt.Errorf("cannot write a copy of %s: %w", target, err), os.Remove(file.Name()))
	}
	return file.Name(), nil
}

func fill(file *os.File, content []byte, target string, like fs.FileInfo) error {
	if _, err := file.Write(content); err != nil {
		return err
	}
	// A change of owner clears the set-ID bits, so the mode comes last.
	if owner, ok := like.Sys().(*syscall.Stat_t); ok {
		if err := file.Chown(int(owner.Uid), int(owner.Gid)); err != nil {
			return err
		}
	}
	if err := copyAccessControls(target, file.Name()); err != nil {
		return err
	}
	if err := file.Chmod(like.Mode()); err != nil {
		return err
	}
	return file.Sync()
}
