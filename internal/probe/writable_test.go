package probe

import (
	"os"
	"strings"
	"testing"
)

func TestObstruction(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, err := range []error{os.WriteFile("file", nil, 0o600), os.Mkdir("disk", 0o700), os.Symlink("disk", "mounted"), os.Symlink("gone/etcd", "unmounted")} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for dir, want := range map[string]string{
		"new/below": "", "mounted/new/": "", "file": "file is a file", "file/below": "file is a file",
		"unmounted/": "unmounted is a link to gone/etcd", "unmounted/member": "unmounted is a link to gone/etcd",
	} {
		if got, err := Obstruction(t.Context(), dir); err != nil || !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, %v, want %q", dir, got, err, want)
		}
	}
}
