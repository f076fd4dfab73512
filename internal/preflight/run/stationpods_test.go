package run

import (
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
)

func TestARunningPodsFlagsAreReadFromItsManifest(t *testing.T) {
	flag := flagsOfPod(`apiVersion: v1
kind: Pod
spec:
  containers:
  - command: [kube-apiserver, --advertise-address=192.0.2.11, --secure-port=6443]
    args: [--secure-port, "7443"]
`, catalog.APIServer)
	if flag == nil {
		t.Fatal("no pod was found")
	}
	if address, port := flag("advertise-address"), flag("secure-port"); address != "192.0.2.11" || port != "7443" {
		t.Errorf("got the address %q and the port %q", address, port)
	}
	if flagsOfPod("", catalog.APIServer) != nil {
		t.Error("an absent manifest has a pod")
	}
}
