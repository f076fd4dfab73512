package atomicfile_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/kubeadm-lint/kubeadm-lint/internal/atomicfile"
)

// acl is user::rw-, user:7:r--, group::---, mask::r--, other::--- in the kernel's form.
const acl = "\x02\x00\x00\x00" + "\x01\x00\x06\x00\xff\xff\xff\xff" + "\x02\x00\x04\x00\x07\x00\x00\x00" +
	"\x04\x00\x00\x00\xff\xff\xff\xff" + "\x10\x00\x04\x00\xff\xff\xff\xff" + "\x20\x00\x00\x00\xff\xff\xff\xff"

func TestReplaceLetsNobodyNewReadAFile(t *testing.T) {
	const access = "system.posix_acl_access"
	dir, got := t.TempDir(), make([]byte, len(acl))
	path := filepath.Join(dir, "config.yaml")
	must(t, os.WriteFile(path, nil, 0o640))

	must(t, unix.Setxattr(path, access, []byte(acl), 0))
	must(t, atomicfile.Replace(path, []byte("new")))
	if _, err := unix.Getxattr(path, access, got); err != nil || string(got) != acl {
		t.Errorf("the file's ACL became %q, %v", got, err)
	}

	must(t, unix.Removexattr(path, access))
	must(t, unix.Setxattr(dir, "system.posix_acl_default", []byte(acl), 0))
	must(t, atomicfile.Replace(path, []byte("newer")))
	if _, err := unix.Getxattr(path, access, got); !errors.Is(err, unix.ENODATA) {
		t.Errorf("the file took on its directory's ACL: %v", err)
	}
}
