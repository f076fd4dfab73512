package probe

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

// IsReadOnly reports whether a path, or the directory in which it would be made, is on a read-only mount.
func IsReadOnly(_ context.Context, path string) (bool, error) {
	return errors.Is(unix.Access(nearestDirectory(path), unix.W_OK), unix.EROFS), nil
}

// CanOpen opens a file for reading, and closes it unread.
func CanOpen(_ context.Context, path string) (bool, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK|syscall.O_NOCTTY, 0)
	if err != nil {
		return false, err
	}
	return true, file.Close()
}

// FollowLinks returns where a path really leads.
func FollowLinks(_ context.Context, path string) (string, error) { return filepath.EvalSymlinks(path) }
