package atomicfile_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/atomicfile"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// linkedFile makes a file with an unusual mode and, where allowed, another owner, and a symlink to it.
func linkedFile(t *testing.T) (file, link string, owner int) {
	t.Helper()
	file, link, owner = filepath.Join(t.TempDir(), "config.yaml"), filepath.Join(t.TempDir(), "link"), os.Geteuid()
	must(t, os.WriteFile(file, []byte("old"), 0o640))
	must(t, os.Symlink(file, link))
	if owner == 0 {
		owner = 1234
		must(t, os.Chown(file, owner, owner))
	}
	return file, link, owner
}

func expect(t *testing.T, path, want string, owner int) {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	info, err := os.Lstat(path)
	must(t, err)
	if uid := int(info.Sys().(*syscall.Stat_t).Uid); string(content) != want || info.Mode() != 0o640 || uid != owner {
		t.Errorf("%s holds %q with mode %v and owner %d", path, content, info.Mode(), uid)
	}
}

func TestReplaceKeepsModeOwnerAndSymlink(t *testing.T) {
	file, link, owner := linkedFile(t)
	must(t, atomicfile.Replace(link, []byte("new")))
	expect(t, file, "new", owner)
	if target, _ := os.Readlink(link); target != file {
		t.Errorf("the link leads to %q", target)
	}
	if entries, _ := os.ReadDir(filepath.Dir(file)); len(entries) != 1 {
		t.Errorf("left behind: %v", entries)
	}
}

func TestBackupsDoNotOverwriteEachOther(t *testing.T) {
	file, link, owner := linkedFile(t)
	first, err := atomicfile.Backup(link)
	must(t, err)
	must(t, atomicfile.Replace(file, []byte("new")))
	second, err := atomicfile.Backup(link)
	must(t, err)
	expect(t, first, "old", owner)
	expect(t, second, "new", owner)
}

func TestOnlyExistingRegularFilesAreReplaced(t *testing.T) {
	dir := t.TempDir()
	for _, path := range []string{dir, filepath.Join(dir, "missing")} {
		if atomicfile.Replace(path, nil) == nil {
			t.Errorf("%s was replaced", path)
		}
	}
}

func TestTheLongestNameIsReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), strings.Repeat("n", 255))
	must(t, os.WriteFile(path, nil, 0o640))
	must(t, atomicfile.Replace(path, []byte("new")))
	expect(t, path, "new", os.Geteuid())
}
