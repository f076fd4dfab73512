package upgrade

import (
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
)

const v1beta3 = "apiVersion: kubeadm.k8s.io/v1beta3\nkind: ClusterConfiguration\n"

func storing(version, clusterText, kubeletText string) facts {
	return facts{Live: true, Version: version, Stored: map[kubeapi.Slot]string{
		kubeapi.ClusterConfiguration: clusterText + "kubernetesVersion: " + version + "\n",
		kubeapi.KubeletConfiguration: rule.Kubelet + kubeletText,
	}}
}

func TestStepsAskForEachChangeOnce(t *testing.T) {
	found := storing("v1.30.3", v1beta3, "featureGates:\n  AppArmor: false\n  SizeMemoryBackedVolumes: true\n")
	found.Nodes = []kubeapi.Node{{Name: "old", KubeletVersion: "v1.28.1"}, {Name: "new", KubeletVersion: "v1.30.3"}}
	want := map[string][]string{"1.31": {"'AppArmor'"}, "1.32": {"on old"}, "1.34": {"on new"}, "1.35": {"'SizeMemoryBackedVolumes'"}}
	steps := judge(t, with("v1.37.0", "v1.37.0"), found).Steps
	if len(steps) != 7 {
		t.Fatalf("%+v", steps)
	}
	for _, step := range steps {
		texts := append([]string{"install kubeadm " + step.Release}, want[step.Release]...)
		for i := range max(len(texts), len(step.Before)) {
			if len(texts) != len(step.Before) || !strings.Contains(step.Before[i], texts[i]) {
				t.Fatalf("want %q, got %+v", texts, step)
			}
		}
	}
}

func TestOnlyTheFirstUpgradeMeetsTheStoredAPIVersion(t *testing.T) {
	for running, want := range map[string]int{"v1.35.0": 0, "v1.36.0": 1} {
		if findings := judge(t, with("v1.37.0", "v1.37.0"), storing(running, v1beta3, "")).Findings; len(findings) != want {
			t.Errorf("from %s: %+v", running, findings)
		}
	}
}

func TestPatchesMayAddAMount(t *testing.T) {
	found := storing("v1.33.4", rule.Cluster+"apiServer: {extraArgs: [{name: encryption-provider-config, value: /etc/keys/config.yaml}]}\n", "")
	options := with("v1.34.3", "v1.34.3")
	if findings := judge(t, options, found).Findings; !finding.Fails(findings, false) {
		t.Errorf("without patches: %+v", findings)
	}
	options.Config = writeUpgradeFile(t, "patches: {directory: /etc/kubernetes/patches}")
	if findings := judge(t, options, found).Findings; finding.Fails(findings, false) || len(findings) == 0 {
		t.Errorf("with patches: %+v", findings)
	}
}

func TestARetiredGateOfKubeadmsOnlyWarns(t *testing.T) {
	for gates, fails := range map[string]bool{"{EtcdLearnerMode: true}": false, "{NeverWas: false}": false, "{RootlessControlPlane: [yes]}": true} {
		findings := judge(t, with("v1.34.3", "v1.34.3"), storing("v1.33.4", rule.Cluster+"featureGates: "+gates+"\n", "")).Findings
		if len(findings) == 0 || finding.Fails(findings, false) != fails {
			t.Errorf("%s: %+v", gates, findings)
		}
	}
}
