package upgrade

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
)

func judge(t *testing.T, options Options, found facts) Result {
	t.Helper()
	u, err := newUpgrade(options)
	if err != nil {
		t.Fatal(err)
	}
	result, err := u.judge(found)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func with(kubeadm, target string) Options {
	return Options{Target: target, Lint: lint.Options{KubeadmVersion: kubeadm}}
}

func rulesOf(result Result, levels ...finding.Severity) []string {
	var rules []string
	for _, p := range result.Problems {
		if slices.Contains(levels, p.Level) {
			rules = append(rules, p.Rule)
		}
	}
	slices.Sort(rules)
	return slices.Compact(rules)
}

// The table holds the verdicts and reasons of real kubeadm.
func TestPolicyTable(t *testing.T) {
	table, err := os.ReadFile("testdata/policy.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSuffix(string(table), "\n"), "\n")[1:] {
		row := strings.Split(line, "\t")
		options := with(row[0], row[3])
		options.Force = row[5] == "--force"
		options.AllowExperimental = row[5] == "--allow-experimental-upgrades"
		options.AllowReleaseCandidates = row[5] == "--allow-release-candidate-upgrades"
		result := judge(t, options, facts{Version: row[1], StoredVersion: row[2], Nodes: []kubeapi.Node{{Name: "a", KubeletVersion: row[4]}}})

		reasons := rulesOf(result, Mandatory)
		if slices.Contains(reasons, "below-minimum") {
			reasons = []string{"below-minimum"} // kubeadm stops at the gate
		} else if reasons == nil {
			reasons = rulesOf(result, Skippable)
		}
		if string(result.Verdict) != row[6] || strings.Join(reasons, ",") != row[7] {
			t.Errorf("%q: %+v", line, result)
		}
	}
}

func TestThePageListsEveryRule(t *testing.T) {
	page, err := os.ReadFile("../../docs/day-two.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range Rules() {
		if row := "| `" + r.ID + "` | " + r.Levels() + " | " + r.Summary + " |\n"; !strings.Contains(string(page), row) {
			t.Errorf("docs/day-two.md lacks %s", row)
		}
	}
}

func TestKubeletsNewerThanTheTargetGetAWarning(t *testing.T) {
	for kubelet, want := range map[string]int{"v1.34.3": 0, "v1.34.4": 1, "v1.35.0-rc.0": 1} {
		result := judge(t, with("v1.34.3", "v1.34.3-vendor.1"), facts{Version: "v1.34.3", Nodes: []kubeapi.Node{{KubeletVersion: kubelet}}})
		if len(rulesOf(result, finding.Warning)) != want {
			t.Errorf("%s: %+v", kubelet, result.Problems)
		}
	}
}

func TestUnusualVersions(t *testing.T) {
	for _, c := range []struct{ kubeadm, running, stored, target, rules string }{
		{"v1.34.3", "v1.33.4", "stable-1.33", "v1.34.3", ""},
		{"v1.34.3", "v1.33.4", "ci/v1.33.4-beta.1", "ci/v1.34.3", ""},
		{"v1.34.3", "v1.33.4", "1.33", "v1.34.3", "bad-cluster-version"},
		{"v1.34.3", "", "v1.33.4", "v1.34.3", "bad-cluster-version"},
		{"v1.34.0-rc.1", "v1.33.4", "v1.32.4", "v1.33.4", ""},
		{"v1.34.0-rc.1", "v1.33.4", "v1.31.4", "v1.33.4", "below-minimum"},
		{"v1.37.3", "v1.37.3", "v1.37.3", "v2.0.0", "jump-down"},
		{"v1.20.1", "v1.19.1", "v1.19.1", "v1.20.1", ""},
		{"v1.34.3", "v1.33.4", "v1.33.4", "v1.3400000.0", "jump-up kubeadm-minor-older"},
	} {
		result := judge(t, with(c.kubeadm, c.target), facts{Version: c.running, StoredVersion: c.stored})
		if got := strings.Join(rulesOf(result, Mandatory), " "); got != c.rules {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func writeUpgradeFile(t *testing.T, apply string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "upgrade.yaml")
	if err := os.WriteFile(path, []byte("apiVersion: kubeadm.k8s.io/v1beta4\nkind: UpgradeConfiguration\napply: {"+apply+"}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheFileLiftsNoError(t *testing.T) {
	options := with("v1.34.0-beta.0", "")
	options.Config = writeUpgradeFile(t, "kubernetesVersion: v1.34.0-rc.1, forceUpgrade: true, allowRCUpgrades: true, ignorePreflightErrors: [ControlPlaneNodesReady]")
	result := judge(t, options, facts{Live: true, Version: "v1.33.4", Nodes: []kubeapi.Node{{Name: "a", KubeletVersion: "v1.33.4", ControlPlane: true, NotReady: true}}})
	if result.Verdict != VerdictSkippable || len(result.Failed()) > 0 || !slices.Equal(rulesOf(result, finding.Warning), []string{"allow-pre-release", "force-upgrade"}) {
		t.Fatalf("%+v", result)
	}
	if got := result.Problems[2].Message; !strings.HasSuffix(got, "these errors: kubeadm-patch-older, pre-release") {
		t.Errorf("the warning says: %s", got)
	}
}

func TestMisuse(t *testing.T) {
	for want, change := range map[string]func(*Options){
		"give a target":                     func(o *Options) { o.Target = "" },
		"the target, '1.34', is not":        func(o *Options) { o.Target = "1.34" },
		"the target, 'stable', is not":      func(o *Options) { o.Target = "stable" },
		"kubeadm's version, 'new', is not":  func(o *Options) { o.Lint.KubeadmVersion = "new" },
		"the cluster's version, 'x', is no": func(o *Options) { o.ClusterVersion = "x" },
		"only together":                     func(o *Options) { o.ClusterVersion, o.KubeletVersions = "", []string{"v1.33.0"} },
		"there is no rule":                  func(o *Options) { o.Lint.IgnoreRules = []string{"old-kubelet"} },
		"is broken at line 3":               func(o *Options) { o.Config = writeUpgradeFile(t, "'") },
	} {
		options := with("v1.34.3", "v1.34.3")
		options.ClusterVersion = "v1.33.4"
		change(&options)
		if _, err := Check(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
