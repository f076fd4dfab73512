package probe

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// Obstruction says why not even root can make a directory or write in it, or gives "". It writes nothing.
func Obstruction(_ context.Context, dir string) (string, error) {
	dir = filepath.Clean(dir)
	nearest := nearestDirectory(dir)
	for missing := dir; missing != nearest; missing = filepath.Dir(missing) {
		if target, err := os.Readlink(missing); err == nil {
			return fmt.Sprintf("%s is a link to %s, which does not exist", missing, target), nil
		}
	}
	if info, err := os.Stat(nearest); err != nil {
		return "", err
	} else if !info.IsDir() {
		return nearest + " is a file", nil
	}
	// Unlike other users, root may fill the reserved blocks too. A file system that counts nothing reports totals of 0.
	var stat unix.Statfs_t
	measured := unix.Statfs(nearest, &stat) == nil
	switch err := unix.Access(nearest, unix.W_OK); {
	case errors.Is(err, unix.EROFS):
		return nearest + " is on a read-only file system", nil
	case errors.Is(err, unix.EPERM):
		return nearest + " is immutable", nil
	case measured && stat.Blocks > 0 && stat.Bfree == 0:
		return nearest + " is on a file system that is full", nil
	case measured && stat.Files > 0 && stat.Ffree == 0:
		return nearest + " is on a file system with no free inode", nil
	}
	return "", nil
}
