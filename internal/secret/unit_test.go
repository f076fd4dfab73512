package secret

import (
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

func TestAUnitsSettingsAreShownAndItsVariablesAreNot(t *testing.T) {
	masker := NewMasker(&yamldoc.Source{Text: `[Unit]
Requires=docker.service
[Service]
ExecStart=/usr/bin/kubelet
WorkingDirectory=/opt/kubelet
StandardOutput=append:/var/log/kubelet.log
Environment=User=hunter2hunter
Environment=SITE=swordfish
Environment=A=1 \
# a comment does not end the line
  Other=opensesame
SetCredential=site:correcthorse
STRAY=batterystaple
`})
	const shown = "docker.service /usr/bin/kubelet /opt/kubelet append:/var/log/kubelet.log"
	if got := masker.Text(shown); got != shown {
		t.Errorf("got %q", got)
	}
	for _, secret := range []string{"hunter2hunter", "swordfish", "opensesame", "site:correcthorse", "batterystaple"} {
		if got := masker.Text("it is " + secret); got != "it is "+Hidden {
			t.Errorf("got %q", got)
		}
	}
}

func TestAnEnvironmentFileHasNoSettings(t *testing.T) {
	if got := NewMasker(&yamldoc.Source{Text: "User=hunter2hunter\n"}).Text("it is hunter2hunter"); got != "it is "+Hidden {
		t.Errorf("got %q", got)
	}
}
