package host

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// Lacks reports whether a path surely leads to nothing. One that this user may not look at is not lacking.
func Lacks(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}
