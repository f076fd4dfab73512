package harness

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

// Collections returns a directory outside the checkout in which ansible-galaxy has installed the collection,
// from a tarball with this machine's binary alone. Test packages share it, so none may change it.
func Collections(tb testing.TB) string {
	tb.Helper()
	galaxy := filepath.Join(ansibleBin(tb, NewestAnsible), "ansible-galaxy")
	key, err := sourceKey()
	check(tb, err)
	dir := filepath.Join(toolsDir(), "collections", key)
	fetch(tb, filepath.Join(dir, "complete"), func() error {
		removeOldCollections(filepath.Dir(dir))
		if err := run(Root(), "go", "run", "./tools/collection", "-platforms", runtime.GOOS+"/"+runtime.GOARCH, "-out", dir); err != nil {
			return err
		}
		tarballs, _ := filepath.Glob(filepath.Join(dir, "*.tar.gz"))
		return errors.Join(
			run(dir, "env", "LC_ALL=C.UTF-8", galaxy, "collection", "install", "--force", "-p", dir, tarballs[0]),
			os.Remove(tarballs[0]),
			os.WriteFile(filepath.Join(dir, "complete"), nil, 0o644),
		)
	})
	return dir
}

// CollectionBinary returns the binary of the installed collection, which its modules take for their own build.
func CollectionBinary(tb testing.TB) string {
	tb.Helper()
	return filepath.Join(Collections(tb), "ansible_collections", "kubeadm_lint", "core", "libexec", "kubeadm_lint_"+runtime.GOOS+"_"+runtime.GOARCH)
}

// sourceKey hashes what the collection's behaviour comes from. Isolated runs inherit it, in case a file changes meanwhile.
var sourceKey = sync.OnceValues(func() (string, error) {
	const variable = "KUBEADM_LINT_TEST_SOURCE"
	if key := os.Getenv(variable); key != "" {
		return key, nil
	}
	checkout, digest := os.DirFS(Root()), sha256.New()
	for _, top := range []string{"cmd", "internal", "go.mod", "galaxy.yml", "meta", "plugins", "roles", "playbooks", "tools/collection"} {
		err := fs.WalkDir(checkout, top, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") || strings.Contains(name, "/testdata/") {
				return err
			}
			content, err := fs.ReadFile(checkout, name)
			fmt.Fprintf(digest, "%x %s\n", sha256.Sum256(content), name)
			return err
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	key := fmt.Sprintf("%.8x", digest.Sum(nil))
	return key, os.Setenv(variable, key)
})

func removeOldCollections(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > 24*time.Hour {
			_ = os.RemoveAll(filepath.Join(parent, entry.Name())) // it only takes up room
		}
	}
}

// KubesprayNeeds returns the environment that adds what a real kubespray's templates need: the collection ansible.utils, and netaddr.
func KubesprayNeeds(tb testing.TB) []string {
	tb.Helper()
	netaddr, _ := filepath.Glob(filepath.Join(Conda(tb, "ansible-community", "ansible=12", "netaddr"), "../lib/python3*/site-packages/netaddr"))
	if netaddr == nil {
		tb.Fatal("conda-forge's netaddr is not where it used to be")
	}
	// The whole of site-packages would bring another ansible-core.
	modules := tb.TempDir()
	check(tb, os.Symlink(netaddr[0], filepath.Join(modules, "netaddr")))
	return []string{"PYTHONPATH=" + modules, "ANSIBLE_COLLECTIONS_PATH=" + Collections(tb) + ":" + filepath.Dir(netaddr[0])}
}
