package preflight_test

import (
	"archive/tar"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

const (
	imageArchive = "/run/images.tar"
	sandboxImage = "registry.k8s.io/pause:0"
)

// emptyImage returns the only layer and the configuration of an image with no files.
func emptyImage() (layer, config string) {
	layer = strings.Repeat("\x00", 1024)
	return layer, fmt.Sprintf(`{"os": "linux", "architecture": %q, "rootfs": {"type": "layers", "diff_ids": ["sha256:%x"]}}`, runtime.GOARCH, sha256.Sum256([]byte(layer)))
}

// packImages writes an empty image under every name that the node's kubeadm wants.
func (n *node) packImages(tb testing.TB) {
	tb.Helper()
	names, err := exec.Command(n.kubeadm, "config", "images", "list", "--kubernetes-version", n.version).Output()
	must(tb, err)
	manifest, err := json.Marshal([]map[string]any{{"Config": "config", "Layers": []string{"layer"}, "RepoTags": append(strings.Fields(string(names)), sandboxImage)}})
	must(tb, err)
	var archive bytes.Buffer
	writer := tar.NewWriter(&archive)
	layer, config := emptyImage()
	for name, content := range map[string]string{"layer": layer, "config": config, "manifest.json": string(manifest)} {
		must(tb, writer.WriteHeader(&tar.Header{Name: name, Size: int64(len(content))}))
		fmt.Fprint(writer, content)
	}
	must(tb, writer.Close())
	harness.Write(tb, imageArchive, archive.String())
}

func loadImages(tb testing.TB, command func(string, ...string) *exec.Cmd) {
	tb.Helper()
	load := command("ctr", "-n", "k8s.io", "images", "import", "--snapshotter=native", "-")
	load.Stdin = strings.NewReader(harness.Read(tb, imageArchive))
	if output, err := load.CombinedOutput(); err != nil {
		tb.Fatalf("%v: %s", err, output)
	}
}
