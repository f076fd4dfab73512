package model_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

func TestKubeletSettingsFollowFlagsThenTheDocumentThenDefaults(t *testing.T) {
	const unknown = "(unknown)"
	flag := func(name, value string) string {
		return "nodeRegistration:\n  kubeletExtraArgs:\n  - {name: " + name + ", value: " + value + "}\n"
	}
	const and = "---\n" + rule.Kubelet
	for _, c := range []struct {
		file, path string
		want       any
	}{
		{rule.Kubelet, "cgroupDriver", "cgroupfs"},
		{rule.Init, "cgroupDriver", "systemd"},
		{rule.Join, "cgroupDriver", unknown},
		{rule.Init + flag("config", "/etc/other.yaml") + and + "maxPods: 5", "maxPods", unknown},
		{rule.Init + flag("max_pods", `'"7"'`) + and + "maxPods: 5", "maxPods", int64(7)},
		{rule.Init + flag("address", `""`) + and + "address: 192.0.2.1", "address", "192.0.2.1"},
		{rule.Init + flag("kube-reserved", "'cpu=1,cpu=2'") + and + "kubeReserved: {memory: 1Gi}", "kubeReserved", map[string]any{"cpu": "2"}},
		{rule.Cluster + "certificatesDir: /pki/", "authentication.x509.clientCAFile", "/pki/ca.crt"},
		{rule.Cluster + "networking: {serviceSubnet: 10.1.0.0/16}", "clusterDNS", []any{"10.1.0.10"}},
		{rule.Join + "nodeRegistration: {criSocket: unix:///a.sock}", "containerRuntimeEndpoint", "unix:///a.sock"},
		{rule.Init + and + "containerRuntimeEndpoint: unix:///a.sock", "containerRuntimeEndpoint", unknown},
		{rule.Init + and + "rotateCertificates: false", "rotateCertificates", true},
		{rule.Init + and + "enforceNodeAllocatable: []", "enforceNodeAllocatable", []any{"pods"}},
		{rule.Kubelet + "enforceNodeAllocatable: []", "enforceNodeAllocatable", []any{}},
		{rule.Kubelet + "evictionHard: {pid.available: 5%}", "evictionHard", map[string]any{"pid.available": "5%"}},
		{rule.Kubelet + "maxParallelImagePulls: 2", "serializeImagePulls", false},
		{rule.Kubelet + "nodeStatusUpdateFrequency: 4s", "nodeStatusReportFrequency", "4s"},
		{rule.Kubelet + "podPidsLimit: -5", "podPidsLimit", int64(-1)},
	} {
		view := model.NewView(input.Parse("file", []byte(c.file), ""), version.NewTarget(34, 34))
		node := view.Init
		if node == nil {
			node = view.Join
		}
		n := view.KubeletOf(node).Value(c.path)
		got := n.Value()
		if n.Broken {
			got = unknown
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s in\n%s\n%s", c.path, c.file, diff)
		}
	}
}
