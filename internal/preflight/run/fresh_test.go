package run_test

import (
	"fmt"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/checktest"
)

func TestFreshFilesTellAMemberFromAnUpgrade(t *testing.T) {
	const fresh = `{"/etc/kubernetes/kubelet-config.yaml": "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration"}`
	for _, test := range []struct{ role, kubelet, apiServer, want string }{
		{preflight.Worker, "1.34.3", "", preflight.Member},
		{preflight.Worker, "1.34.2", "", preflight.UpgradeNode},
		{preflight.FirstControlPlane, "1.34.3", "1.34.3", preflight.Member},
		{preflight.FirstControlPlane, "1.34.3", "1.33.4", preflight.UpgradeApply},
		{preflight.ControlPlane, "1.33.4", "1.33.4", preflight.UpgradeNode},
	} {
		old := "kind: Nonsense"
		c := checktest.Case{
			Version: "1.34.3",
			Options: fmt.Appendf(nil, `{"role": %q, "configDir": "/etc/kubernetes", "fresh": %s}`, test.role, fresh),
			Files:   map[string]*string{preflight.KubeletConf: new(string), "/etc/kubernetes/kubelet-config.yaml": &old},
			Facts:   given{"membership": []byte(`{"answer": 4, "name": "node1"}`), "kubelet-version": []byte(`"Kubernetes v` + test.kubelet + `"`)},
		}
		if test.apiServer != "" {
			pod := "spec: {containers: [{image: 'registry.k8s.io/kube-apiserver:v" + test.apiServer + "'}]}"
			c.Files[preflight.Manifest("kube-apiserver")] = &pod
		}
		if report := mustRun(t, c); report.Operation != test.want || len(report.Findings) > 0 {
			t.Errorf("%+v: got %s and %v", test, report.Operation, report.Findings)
		}
	}
}
