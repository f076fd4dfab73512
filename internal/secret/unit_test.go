package secret

import (
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

func TestAUnitsSettingsAreShownAndItsVariablesAreNot(t *testing.T) {
	masker := NewMasker(&yamldoc.Source{Text: "Requires=docker.service\nExecStart=/usr/bin/kubelet\nEnvironment=User=hunter2hunter\nEnvironment=SITE=swordfish\n"})
	const shown = "docker.service /usr/bin/kubelet "
	if got := masker.Text(shown + "hunter2hunter swordfish"); got != shown+Hidden+" "+Hidden {
		t.Errorf("got %q", got)
	}
}
