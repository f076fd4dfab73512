package atomicfile

import (
	"bytes"
	"errors"
	"fmt"

	"golang.org/x/sys/unix"
)

// copyAccessControls carries over the ACL and the SELinux label. Without its ACL, a file's mode would let its whole group in.
func copyAccessControls(from, to string) error {
	for _, name := range []string{"system.posix_acl_access", "security.selinux"} {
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
	const largest = 64 << 10
	value := make([]byte, largest)
	size, err := unix.Getxattr(path, name, value)
	if errors.Is(err, unix.ENODATA) || errors.Is(err, unix.ENOTSUP) {
		return nil, nil
	}
	return value[:max(size, 0)], err
}
