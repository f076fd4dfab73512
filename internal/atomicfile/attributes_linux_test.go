package atomicfile_test

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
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
	must(t, atomicfile.Replace(path, nil, []byte("new")))
	if _, err := unix.Getxattr(path, access, got); err != nil || string(got) != acl {
		t.Errorf("the file's ACL became %q, %v", got, err)
	}

	must(t, unix.Removexattr(path, access))
	must(t, unix.Setxattr(dir, "system.posix_acl_default", []byte(acl), 0))
	must(t, atomicfile.Replace(path, []byte("new"), []byte("newer")))
	if _, err := unix.Getxattr(path, access, got); !errors.Is(err, unix.ENODATA) {
		t.Errorf("the file took on its directory's ACL: %v", err)
	}
}

func TestReplaceKeepsExtendedAttributes(t *testing.T) {
	file, _, _ := linkedFile(t)
	must(t, unix.Setxattr(file, "user.origin", []byte("git"), 0))
	must(t, atomicfile.Replace(file, old, []byte("new")))
	got := make([]byte, 3)
	if _, err := unix.Getxattr(file, "user.origin", got); err != nil || string(got) != "git" {
		t.Errorf("the attribute became %q, %v", got, err)
	}
}

func TestAMemberOfItsGroupCanReplaceAFile(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("acting as two users needs root")
	}
	file, _, owner := linkedFile(t)
	dir := filepath.Dir(file)
	must(t, errors.Join(os.Chmod(file, 0o660), os.Chmod(dir, 0o777), os.Chmod(filepath.Dir(dir), 0o755)))
	result := make(chan error)
	go func() {
		runtime.LockOSThread() // the thread, and with it the other user, ends with the goroutine
		result <- errors.Join(unix.Setfsgid(owner), unix.Setfsuid(owner+1), atomicfile.Replace(file, old, []byte("new")))
	}()
	must(t, errors.Join(<-result, os.Chmod(file, 0o640)))
	expect(t, file, "new", owner)
	expectAlone(t, file)
}
