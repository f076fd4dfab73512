package run_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/checktest"
)

type given = map[string]json.RawMessage

func mustRun(t *testing.T, c checktest.Case) *preflight.Report {
	t.Helper()
	report, err := c.Run(t)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestWhoseResolverIsShared(t *testing.T) {
	for version, want := range map[string]string{
		"1.31.4": model.ResolvedResolvConf, "1.35.8": model.ResolvedResolvConf, "1.35.9": "", "1.36.4": model.ResolvedResolvConf, "1.37.1": "",
	} {
		c := checktest.Case{Version: version, Config: "kind: InitConfiguration\n", Facts: given{"active": []byte(`{"*": true}`)}}
		if got := *mustRun(t, c).Profile.SharesResolvConf; got != want {
			t.Errorf("%s shares %q, want %q", version, got, want)
		}
	}
}

func TestMaskedNamesStayApart(t *testing.T) {
	name := func(hostname string) string {
		return mustRun(t, checktest.Case{Facts: given{"process": []byte(`{"hostname": "` + hostname + `"}`)}}).Profile.NodeName
	}
	if a, b := name(strings.Repeat("a1", 16)), name(strings.Repeat("b2", 16)); a == b {
		t.Errorf("both are %s", a)
	}
}

func TestEachOperationReadsItsOwnIgnoreList(t *testing.T) {
	const config = "kind: InitConfiguration\nnodeRegistration: {ignorePreflightErrors: [init]}\n" +
		"---\nkind: JoinConfiguration\nnodeRegistration: {ignorePreflightErrors: [join]}\n" +
		"---\nkind: ResetConfiguration\nignorePreflightErrors: [reset]\n" +
		"---\nkind: UpgradeConfiguration\napply: {ignorePreflightErrors: [upgrade-apply]}\nnode: {ignorePreflightErrors: [upgrade-node]}\n"
	for _, operation := range preflight.Operations()[1:] {
		c := checktest.Case{Config: config, Options: []byte("operation: " + operation)}
		if got := mustRun(t, c).IgnorePreflightErrors; !slices.Equal(got, []string{operation}) {
			t.Errorf("%s ignores %v", operation, got)
		}
	}
}

func TestUpgradeNodeReadsItsIgnoreListFrom131(t *testing.T) {
	const config = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: UpgradeConfiguration\nnode: {ignorePreflightErrors: [mem]}\n"
	for version, want := range map[string]int{"1.30.14": 0, "1.31.0": 1} {
		c := checktest.Case{Version: version, Config: config, Options: []byte("operation: upgrade-node")}
		if got := mustRun(t, c).IgnorePreflightErrors; len(got) != want {
			t.Errorf("%s ignores %v", version, got)
		}
	}
}

func TestAnExplicitOperationNeedsItsKind(t *testing.T) {
	const join = "kind: JoinConfiguration\ndiscovery: {file: {kubeConfigPath: /etc/info}}\n"
	const cluster = "kind: ClusterConfiguration\n"
	for _, c := range [][3]string{{"init", join, input.InitKind}, {"join", cluster, input.JoinKind}, {"init", cluster, ""}, {"auto", join, ""}} {
		_, err := checktest.Case{Config: c[1], Options: []byte("operation: " + c[0])}.Run(t)
		if (err != nil) != (c[2] != "") || err != nil && !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s gives %v, and lacks %q", c[0], err, c[2])
		}
	}
}

func TestAHostWithNothingInstalledIsToldOfStageBare(t *testing.T) {
	nothing := given{"program": []byte(`{"kubelet": {"error": "missing"}}`), "runtime": []byte(`{"error": "no socket"}`)}
	for stage, want := range map[string]bool{"ready": true, "bare": false} {
		notes := mustRun(t, checktest.Case{Facts: nothing, Options: []byte("stage: " + stage)}).Notes
		if strings.Contains(strings.Join(notes, " "), "stage: bare") != want {
			t.Errorf("at the stage %s the notes are %q", stage, notes)
		}
	}
	if notes := mustRun(t, checktest.Case{Facts: given{"runtime": nothing["runtime"]}}).Notes; len(notes) > 0 {
		t.Errorf("a stopped runtime gives %q", notes)
	}
}
