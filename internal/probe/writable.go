package probe

import (
	"context"
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// Obstruction says why not even root can make a directory or write in it, or gives "". It writes nothing.
func Obstruction(_ context.Context, dir string) (string, error) {
	nearest := nearestDirectory(dir)
	if info, err := os.Stat(nearest); err != nil {
		return "", err
	} else if !info.IsDir() {
		return nearest + " is a file", nil
	}
	switch err := unix.Access(nearest, unix.W_OK); {
	case errors.Is(err, unix.EROFS):
		return nearest + " is on a read-only file system", nil
	case errors.Is(err, unix.EPERM):
		return nearest + " is immutable", nil
	}
	return "", nil
}
