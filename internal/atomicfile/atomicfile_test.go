package atomicfile_test

import (
	"os"
	"os/exec"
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

var old = []byte("old")

// linkedFile makes a file with an unusual mode and, where allowed, another owner, and a symlink to it.
func linkedFile(t *testing.T) (file, link string, owner int) {
	t.Helper()
	file, link, owner = filepath.Join(t.TempDir(), "config.yaml"), filepath.Join(t.TempDir(), "link"), os.Geteuid()
	must(t, os.WriteFile(file, old, 0o640))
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
	must(t, atomicfile.Replace(link, old, []byte("new")))
	expect(t, file, "new", owner)
	if target, _ := os.Readlink(link); target != file {
		t.Errorf("the link leads to %q", target)
	}
	expectAlone(t, file)
}

func expectAlone(t *testing.T, file string) {
	t.Helper()
	if entries, _ := os.ReadDir(filepath.Dir(file)); len(entries) != 1 {
		t.Errorf("left behind: %v", entries)
	}
}

func TestHardLinksStayOneFile(t *testing.T) {
	file, link, owner := linkedFile(t)
	must(t, os.Link(file, link+".hard"))
	must(t, atomicfile.Replace(file, old, []byte("n")))
	expect(t, file, "n", owner)
	expect(t, link+".hard", "n", owner)
}

func TestAChangeMadeMeanwhileIsKept(t *testing.T) {
	for _, hardLinked := range []bool{false, true} {
		file, link, owner := linkedFile(t)
		if hardLinked {
			must(t, os.Link(file, link+".hard"))
		}
		must(t, os.WriteFile(file, []byte("odd"), 0))
		if err := atomicfile.Replace(file, old, []byte("new")); err == nil || !strings.Contains(err.Error(), "has changed since it was read") {
			t.Error(err)
		}
		expect(t, file, "odd", owner)
		expectAlone(t, file)
	}
}

func TestASignalLeavesNoTemporaryFile(t *testing.T) {
	const variable = "FILE_TO_REPLACE_FOR_EVER"
	for path := os.Getenv(variable); path != ""; {
		must(t, atomicfile.Replace(path, old, old))
	}
	const signal = syscall.SIGTERM
	for range 3 {
		file, _, owner := linkedFile(t)
		writer := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		writer.Env = append(os.Environ(), variable+"="+file)
		must(t, writer.Start())
		for entries := []os.DirEntry{}; len(entries) < 2; {
			entries, _ = os.ReadDir(filepath.Dir(file))
		}
		must(t, writer.Process.Signal(signal))
		if err := writer.Wait(); writer.ProcessState.Sys().(syscall.WaitStatus).Signal() != signal {
			t.Errorf("the writer ended with %v", err)
		}
		expect(t, file, "old", owner)
		expectAlone(t, file)
	}
}

func TestBackupsDoNotOverwriteEachOther(t *testing.T) {
	file, link, owner := linkedFile(t)
	first, err := atomicfile.Backup(link)
	must(t, err)
	must(t, atomicfile.Replace(file, old, []byte("new")))
	second, err := atomicfile.Backup(link)
	must(t, err)
	expect(t, first, "old", owner)
	expect(t, second, "new", owner)
}

func TestOnlyExistingRegularFilesAreReplaced(t *testing.T) {
	dir := t.TempDir()
	for _, path := range []string{dir, filepath.Join(dir, "missing")} {
		if atomicfile.Replace(path, nil, nil) == nil {
			t.Errorf("%s was replaced", path)
		}
	}
}

func TestTheLongestNameIsReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), strings.Repeat("n", 255))
	must(t, os.WriteFile(path, nil, 0o640))
	must(t, atomicfile.Replace(path, nil, []byte("new")))
	expect(t, path, "new", os.Geteuid())
}
