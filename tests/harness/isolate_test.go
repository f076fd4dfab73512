package harness_test

import (
	"os"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func TestIsolateKeepsChangesFromTheMachine(t *testing.T) {
	const probe = "/etc/kubeadm-lint-isolation-probe"
	if !harness.Isolate(t) {
		if _, err := os.Stat(probe); err == nil {
			t.Errorf("%s reached the machine", probe)
		}
		return
	}
	harness.Write(t, probe, "inside")
	if name, _ := os.Hostname(); name != harness.NodeName {
		t.Errorf("the host is called %q", name)
	}
	harness.ProtectKernel(t)
	if err := os.WriteFile("/proc/sys/net/ipv4/ip_forward", []byte("1"), 0); err == nil {
		t.Error("/proc/sys is still writable")
	}
}
