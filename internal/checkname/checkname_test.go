package checkname

import "testing"

func TestStandingOf(t *testing.T) {
	for entry, want := range map[string]Standing{
		"ALL": Known, "numcpu": Known, "Port-8443": Known, "Service-kubelet": Known, "CreateJob": Known, "FailSwapOn": Known,
		"DirAvailable--data-etcd": Known, "FileExisting-SOCAT": Known, "FileAvailable--etc-kubernetes-ssl-ca.crt": Known,
		"DirAvailable--etc-kubernetes-manifests": Retired, "filecontent--proc-sys-net-bridge-bridge-nf-call-iptables": Retired,
		"": Unknown, "NumCPUs": Unknown, "Port-": Unknown, "Port-65536": Unknown, "Port-<port>": Unknown,
		"DirAvailable-var-lib-etcd": Unknown, "FileExisting-conntrak": Unknown, "FileContent--proc-sys-net-ipv4-ip-forward": Unknown,
	} {
		if got := StandingOf(entry); got != want {
			t.Errorf("StandingOf(%q) = %d, want %d", entry, got, want)
		}
	}
	if StandingOf(" Swap") != Unknown {
		t.Error("a space was trimmed, which kubeadm keeps")
	}
}

func TestEveryCheckIsDeclaredInFull(t *testing.T) {
	for _, d := range Declarations() {
		if d.Scope == "" || d.When == "" || d.Level == "" || d.Summary == "" || d.Remedy == "" {
			t.Errorf("%s lacks a part", d.Name)
		}
		for _, name := range append([]string{d.Name}, d.Usual...) {
			if found, _ := Find(name); found.Summary != d.Summary {
				t.Errorf("%s finds %s", name, found.Name)
			}
		}
	}
}
