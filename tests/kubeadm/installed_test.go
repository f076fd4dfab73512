package kubeadm_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func TestTheReleaseOfARealKubeadmIsReadWithoutStartingIt(t *testing.T) {
	paths := map[string]string{}
	for _, version := range harness.Versions() {
		paths[version] = harness.Program(t, "kubeadm", version)
	}
	for version, path := range paths {
		t.Setenv("PATH", filepath.Dir(path))
		want := harness.Release(version)
		if got, ok := probe.FindKubeadm().RecordedRelease(); !ok || got != want {
			t.Errorf("kubeadm %s is taken for %s (%t)", version, got, ok)
		}
	}
}

func TestTheKubeadmBesideTheBinaryComesBeforeThatOnPath(t *testing.T) {
	script := func(version string) string {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "kubeadm"), []byte("#!/bin/sh\necho "+version+"\n"), 0o755); err != nil {
			t.Fatal(err)
		}
		return dir
	}
	beside, onPath := script("v1.32.1"), script("v1.33.1")
	harness.Must(t, "cp", harness.Binary(t), beside)
	file := harness.Write(t, filepath.Join(t.TempDir(), "kubelet.yaml"), rule.Kubelet+"userNamespaces: {}\n")

	for binary, want := range map[string]string{filepath.Join(beside, "kubeadm-lint"): "error: userNamespaces", harness.Binary(t): ""} {
		command := exec.Command(binary, file)
		command.Env = []string{"PATH=" + onPath}
		if got := harness.Run(t, command); (got.Status == 1) != (want != "") || !strings.Contains(got.Stdout, want) || want == "" && got.Stdout != "" {
			t.Errorf("%s: got %+v, want %q", binary, got, want)
		}
	}
}
