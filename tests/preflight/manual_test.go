package preflight_test

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/pki"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// shell runs a block of commands from the manual in /run. The test is root already, so sudo only has to keep its PATH.
func (n *node) shell(t *testing.T, block string) harness.Outcome {
	script(t, "sudo", `exec "$@"`)
	script(t, "kubeadm-lint", fmt.Sprintf(`exec %q "$@"`, n.binary))
	command := n.command("/bin/sh", "-ec", block)
	command.Dir = "/run"
	return harness.Run(t, command)
}

// mustShell expects the commands to succeed, and to print a text.
func (n *node) mustShell(t *testing.T, blocks []string, want string) {
	for _, block := range blocks {
		if got := n.shell(t, block); got.Status != 0 || !strings.Contains(got.Stdout, want) {
			t.Errorf("%swant exit 0 and %q, got exit %d\n%s%s", block, want, got.Status, got.Stdout, got.Stderr)
		}
	}
}

// followsTheManual needs a control plane that is fit for an upgrade.
func (n *node) followsTheManual(t *testing.T) {
	if n.version != harness.Reference {
		t.Skip("the manual's commands name the reference version")
	}
	harness.Connect(t, harness.SuperAdminConf).Do(t, "PATCH", "/api/v1/nodes/"+harness.NodeName+"/status",
		map[string]any{"status": map[string]any{"conditions": []any{map[string]string{"type": "Ready", "status": "True"}}}}, nil)
	n.mustShell(t, harness.Blocks(t, "docs/day-two.md", "sh"), "passed")

	ca, err := pki.Certificates([]byte(harness.Read(t, "/etc/kubernetes/pki/ca.crt")))
	must(t, err)
	hash := fmt.Sprintf("caCertHashes: ['sha256:%x']", sha256.Sum256(ca[0].RawSubjectPublicKeyInfo))
	put(t, "/run/join.yaml", strings.Replace(n.joinFile(harness.NodeAddress+":6443", ""), "unsafeSkipCAVerification: true", hash, 1))
	remove(t, "/etc/kubernetes/kubelet.conf")
	shown := harness.Blocks(t, "docs/joins.md", "text")[0]
	for _, block := range harness.Blocks(t, "docs/joins.md", "sh") {
		if got := n.shell(t, block); got.Status != 1 || !strings.Contains(got.Stdout, shown) {
			t.Errorf("%swant exit 1 and\n%sgot exit %d\n%s%s", block, shown, got.Status, got.Stdout, got.Stderr)
		}
	}
}
