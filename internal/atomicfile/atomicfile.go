// Package atomicfile rewrites a user's file and loses nothing: neither a change that was made meanwhile, nor what belongs to the file.
// Wherever a new file can stand in for the old, a reader or a crash finds the old content or the new, and never a part.
package atomicfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// Replace gives a regular file new content, provided that it still holds what was read from it.
// The file keeps its mode, owner, extended attributes and links. A symlink stays, and its target changes.
func Replace(path string, read, content []byte) error {
	defer delaySignals()()
	target, info, err := resolve(path)
	if err != nil {
		return err
	}
	if info.Sys().(*syscall.Stat_t).Nlink == 1 {
		err := renameOver(target, info, read, content)
		// A new file cannot stand in for one that is another user's, lies in a closed directory or is mounted.
		if !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.EROFS) && !errors.Is(err, syscall.EBUSY) {
			return err
		}
	}
	return overwrite(target, read, content)
}

func renameOver(target string, info fs.FileInfo, read, content []byte) error {
	temporary, err := writeBeside(target, ".kubeadm-lint.*", content, info)
	if err != nil {
		return err
	}
	if err = checkUnchanged(target, read); err == nil {
		err = os.Rename(temporary, target)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temporary))
	}
	return nil
}

// overwrite writes into the file itself, and puts the old content back if the disk is full.
func overwrite(target string, read, content []byte) error {
	file, err := os.OpenFile(target, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := checkUnchanged(target, read); err != nil {
		return err
	}
	put := func(content []byte) error {
		if _, err := file.WriteAt(content, 0); err != nil {
			return err
		}
		return errors.Join(file.Truncate(int64(len(content))), file.Sync())
	}
	if err := put(content); err != nil {
		return errors.Join(err, put(read))
	}
	return nil
}

// checkUnchanged ends with a stat, so that a write during its own reading is seen too.
func checkUnchanged(target string, read []byte) error {
	before, beforeErr := os.Stat(target)
	now, readErr := os.ReadFile(target)
	same := bytes.Equal(now, read)
	after, afterErr := os.Stat(target)
	if err := cmp.Or(beforeErr, readErr, afterErr); err != nil {
		return err
	}
	if !same || !os.SameFile(before, after) || before.Size() != after.Size() || !before.ModTime().Equal(after.ModTime()) {
		return fmt.Errorf("%s has changed since it was read, so nothing was written; run the command again", target)
	}
	return nil
}

// Backup copies a file, with its mode and owner, to a new name beside it and returns that name.
func Backup(path string) (string, error) {
	defer delaySignals()()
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
	if err := copyAttributes(target, file.Name()); err != nil {
		return err
	}
	if err := file.Chmod(like.Mode()); err != nil {
		return err
	}
	return file.Sync()
}
