package harness

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Containerds lists the runtimes that a lab's nodes can have. The first is Debian's, and the second is compiled.
var Containerds = []string{"1.6", "2"}

// LabDir returns the directory of the lab's scripts.
func LabDir() string { return filepath.Join(Root(), "tests", "lab") }

// labHome is named after the script that packs the images, so that they are packed again when it changes.
func labHome(tb testing.TB) string {
	tb.Helper()
	return filepath.Join(toolsDir(), fmt.Sprintf("lab-%.4x", sha256.Sum256([]byte(Read(tb, filepath.Join(LabDir(), "images"))))))
}

// labRelease puts a release's programs and images into the lab's home, and returns the directory of the programs.
func labRelease(tb testing.TB, release string) string {
	tb.Helper()
	index := slices.IndexFunc(Packaged, func(version string) bool { return strings.HasPrefix(version, release+".") })
	if index < 0 {
		tb.Fatalf("the lab has no release %s, only %s", release, Packaged)
	}
	dir := filepath.Join(labHome(tb), release)
	bin := filepath.Join(dir, "bin")
	fetch(tb, filepath.Join(dir, "complete"), func() error {
		programs := []string{
			// conda-forge's etcd lacks flags that kubeadm passes.
			compile(tb, "go.etcd.io/etcd/server/v3", "v3.6.5", map[string]string{"etcd": ""}) + "/etcd",
			filepath.Dir(Etcd(tb)) + "/etcdctl",
			Conda(tb, "coredns", "coredns") + "/coredns",
			Conda(tb, "kubectl", "kubernetes-client="+Reference) + "/kubectl",
		}
		for _, name := range []string{"kubeadm", "kubelet", "kube-proxy", "kube-apiserver", "kube-controller-manager", "kube-scheduler"} {
			programs = append(programs, Program(tb, name, Packaged[index]))
		}
		return errors.Join(
			os.RemoveAll(dir), os.MkdirAll(bin, 0o755),
			run("", "ln", append([]string{"-st", bin}, programs...)...),
			run("", "env", "PATH="+bin+":"+os.Getenv("PATH"), filepath.Join(LabDir(), "images"), dir),
			os.WriteFile(filepath.Join(dir, "complete"), nil, 0o644),
		)
	})
	return bin
}

// containerdBin returns the directory with one of Containerds and its shim.
func containerdBin(tb testing.TB, version string) string {
	tb.Helper()
	switch version {
	case "1.6":
		return "/usr/bin"
	case "2":
		return compile(tb, "github.com/containerd/containerd/v2", "v2.2.10",
			map[string]string{"containerd": "/cmd/containerd", "containerd-shim-runc-v2": "/cmd/containerd-shim-runc-v2"})
	}
	tb.Fatalf("the lab has no containerd %s, only %s", version, Containerds)
	return ""
}

// compile builds programs, each from a package below a Go module, and returns their directory.
func compile(tb testing.TB, module, version string, packages map[string]string) string {
	tb.Helper()
	dir := filepath.Join(toolsDir(), strings.ReplaceAll(module, "/", "_")+"-"+version)
	fetch(tb, filepath.Join(dir, "complete"), func() error {
		// "go install" refuses a module that has replace directives.
		Write(tb, filepath.Join(dir, "go.mod"), "module lab\n")
		err := run(dir, "go", "get", module+"@"+version)
		for name, below := range packages {
			err = errors.Join(err, run(dir, "env", "CGO_ENABLED=0", "go", "build", "-mod=mod", "-tags=no_btrfs,no_devmapper,no_zfs", "-ldflags=-s -w", "-o", name, module+below))
		}
		return errors.Join(err, os.WriteFile(filepath.Join(dir, "complete"), nil, 0o644))
	})
	return dir
}
