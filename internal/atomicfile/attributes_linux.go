package atomicfile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/sys/unix"
)

const largestAttribute = 64 << 10

// copyAttributes carries over every extended attribute. It also takes away an ACL that the new file has inherited from its directory.
func copyAttributes(from, to string) error {
	list := make([]byte, largestAttribute)
	size, err := unix.Listxattr(from, list)
	if err != nil && !errors.Is(err, unix.ENOTSUP) {
		return err
	}
	for name := range strings.SplitSeq(string(list[:max(size, 0)])+"system.posix_acl_access", "\x00") {
		if name == "security.ima" || name == "security.evm" {
			continue // they sign the old content
		}
		if err := copyAttribute(from, to, name); err != nil {
			return fmt.Errorf("cannot keep its %s: %w", name, err)
		}
	}
	return nil
}

func copyAttribute(from, to, name string) error {
	wanted, wantedErr := attribute(from, name)
	inherited, inheritedErr := attribute(to, name)
	switch err := errors.Join(wantedErr, inheritedErr); {
	case err != nil || bytes.Equal(wanted, inherited):
		return err
	case wanted == nil:
		return unix.Removexattr(to, name)
	}
	return unix.Setxattr(to, name, wanted, 0)
}

// attribute returns nil for one that the file lacks.
func attribute(path, name string) ([]byte, error) {
	value := make([]byte, largestAttribute)
	size, err := unix.Getxattr(path, name, value)
	if errors.Is(err, unix.ENODATA) || errors.Is(err, unix.ENOTSUP) {
		return nil, nil
	}
	return value[:max(size, 0)], err
}
