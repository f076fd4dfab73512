package preflight_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func TestVersionsAreReadAsTheProgramsPrintThem(t *testing.T) {
	for _, version := range harness.Packaged {
		t.Run(version, func(t *testing.T) {
			kubeadm, kubelet := harness.Program(t, "kubeadm", version), harness.Program(t, "kubelet", version)
			if !harness.Isolate(t) {
				return
			}
			ofKubeadm, ofKubelet := mustRun(t, exec.Command(kubeadm, "version", "-o", "short")), mustRun(t, exec.Command(kubelet, "--version"))
			t.Setenv("KUBEADM_LINT_BIN_DIR", filepath.Dir(kubeadm))
			// A Go program that is really started ends on this before its main.
			t.Setenv("GOMEMLIMIT", "none")
			if got, err := probe.KubeadmVersion(t.Context()); got != strings.TrimSpace(ofKubeadm) {
				t.Errorf("kubeadm prints %q, and we read %q, %v", ofKubeadm, got, err)
			}
			if got, err := probe.KubeletVersionAt(t.Context(), kubelet); got != strings.TrimSpace(ofKubelet) {
				t.Errorf("the kubelet prints %q, and we read %q, %v", ofKubelet, got, err)
			}
		})
	}
}

func TestAKubeletThatCannotStartHasNoVersion(t *testing.T) {
	kubelet := harness.Program(t, "kubelet", harness.Reference)
	if !harness.Isolate(t) {
		return
	}
	sound := harness.Read(t, kubelet)
	const machine = 18 // the place of e_machine in elf(5)
	for fault, broken := range map[string]func() string{
		"half downloaded":     func() string { return sound[:len(sound)/2] },
		"for another machine": func() string { return sound[:machine] + "\x04\x00" + sound[machine+2:] },
		"without its loader":  func() string { return strings.ReplaceAll(sound, "/ld-linux", "/no-linux") },
		"without a library":   func() string { return strings.ReplaceAll(sound, "libc.so.6", "libc.so.9") },
		"for a newer libc":    func() string { return strings.ReplaceAll(sound, "GLIBC_2.", "GLIBC_9.") },
	} {
		t.Run(fault, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "kubelet")
			must(t, os.WriteFile(path, []byte(broken()), 0o755))
			if got, err := probe.KubeletVersionAt(t.Context(), path); err == nil {
				t.Errorf("we read %q", got)
			}
		})
	}
}
