package input_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
)

func TestWhatAFileIsReadAs(t *testing.T) {
	const (
		labels     = "metadata:\n  labels: {a: b}\n"
		operations = "- {op: add, path: /metadata/labels/a, value: b}\n"
		kubelet    = "apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n"
		scheduler  = "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\n"
	)
	for _, c := range []struct{ path, as, text, want string }{
		{"etcd.yaml", "", labels, "etcd+strategic"},
		{"etcd.yaml", "", "apiVersion: v1\nkind: Pod\n", "etcd+strategic"},
		{"x/kube-apiserver0+json.json", "", operations, "kube-apiserver+json"},
		{"patches/kube-scheduler.yaml", "", "metdata: {}\n", "kube-scheduler+strategic"},
		{"kubeletconfiguration.yaml", "", "maxPod: 1\n", "kubeletconfiguration+strategic"},
		{"patches/kubeletconfiguration.yaml", "", kubelet, "kubeletconfiguration+strategic"},
		{"kube-apiserver.yml", "", labels, "misnamed"},
		{"kubelet+merge.yaml", "", "maxPods: 1\n", "misnamed"},
		{"labels.yaml", input.AsPatchDirectory, labels, "misnamed"},

		{"source", "etcd+merge", labels, "etcd+merge"},
		{"source", "/etc/kubernetes/patches/etcd1+json.yaml", operations, "etcd+json"},
		{"source", input.AsPatch, operations, "kube-apiserver+json"},
		{"source", input.AsPatch, "maxPods: 1\n", "kubeletconfiguration+strategic"},
		{"source", input.AsPatch, "spec: {replicas: 3}\n", "corednsdeployment+strategic"},
		{"etcd+merge.yaml", input.AsPatch, labels, "etcd+merge"},

		{"kubeletconfiguration.yaml", "", kubelet, input.KubeletKind},
		{"kubelet.conf.d/10-pods.conf", "", kubelet, input.AsKubeletDropIn},
		{"kube-scheduler-config.yaml", "", scheduler, input.SchedulerKind},
		{"scheduler.yaml", input.AsPatchDirectory, scheduler, input.SchedulerKind},
		{"source", "", "podNodeSelectorPluginConfig:\n", input.NodeSelectorKind},
		{"source", "", "imagePolicy: {}\n", input.ImagePolicyKind},

		{"source", "", labels, "unknown"},
		{"group_vars/etcd.yaml", "", "etcd_version: 3\nport: 2379\n", "unknown"},
		{"playbooks/etcd.yaml", "", "- hosts: etcd\n", "unknown"},
		{"roles/tasks/kubelet.yml", "", "- name: Install\n", "unknown"},
		{"patches/etcd-backup.yaml", "", "apiVersion: batch/v1\nkind: CronJob\nspec: {}\n", "unknown"},
		{"patches/replicas.yaml", "", operations, "unknown"},
		{"policy.yaml", "", "apiVersion: kyverno.io/v1\nkind: Policy\n", "unknown"},
		{"README.md", input.AsPatchDirectory, "These are patches.\n", "unknown"},
		{"etcd.yaml.bak", input.AsPatchDirectory, labels, "unknown"},
		{"etcd+merge.yaml.j2", input.AsPatchDirectory, labels, "unknown"},
	} {
		file := input.Parse(c.path, []byte(c.text), c.as)
		got := cmp.Or(file.As, file.Parts[0].Kind)
		switch {
		case file.IsForeign():
			got = "unknown"
		case file.Patch != nil && file.Patch.Fault != 0:
			got = "misnamed"
		case file.Patch != nil:
			got = file.Patch.Target + "+" + file.Patch.Type
		}
		if got != c.want {
			t.Errorf("%s as %q is read as %s, want %s", c.path, c.as, got, c.want)
		}
	}
}

func TestWhatAFileCanBeDeclaredAs(t *testing.T) {
	for _, as := range append(input.AsChoices(), "etcd+json", "kube-apiserver0+merge.yaml", "etcd.yml") {
		if !input.IsAs(as) {
			t.Errorf("%s is refused", as)
		}
	}
	for _, as := range []string{"kubelet", "apiserver", "etcd+smp", "json", "notes.txt"} {
		if input.IsAs(as) {
			t.Errorf("%s is taken", as)
		}
	}
}

func TestWhichDirectoriesHoldPatches(t *testing.T) {
	for listing, want := range map[string]bool{
		"patches etcd.yaml README.md a.yaml":         true,
		"files etcd+merge.yaml labels.yaml":          true,
		"patches deployment.yaml":                    false,
		"playbooks etcd.yaml kube-apiserver.yaml":    false,
		"files etcd+merge.yaml site.yaml hosts.yaml": false,
	} {
		if words := strings.Fields(listing); input.IsPatchDirectory(words[0], words[1:]) != want {
			t.Errorf("%s: want %t", listing, want)
		}
	}
}
