package lint_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
)

// installed is a kubeadm of a release, or none for 0.
type installed struct {
	release  catalog.Release
	readable bool
	started  bool
	patch    int
}

func (k *installed) Exists() bool { return k.release != 0 }

func (k *installed) RecordedRelease() (catalog.Release, bool) { return k.release, k.readable }

func (k *installed) Release() (catalog.Release, bool) {
	k.started = true
	return k.release, k.release != 0
}

func (k *installed) Version() (string, error) {
	k.started = true
	return fmt.Sprintf("v%s.%d", k.release, k.patch), nil
}

func TestReleasesThatAreLeftOpen(t *testing.T) {
	var (
		since33     = rule.Kubelet + "userNamespaces: {}\n"
		oldJoin     = strings.Replace(rule.Join, "v1beta4", "v1beta3", 1)
		oldCluster  = strings.Replace(rule.Cluster, "v1beta4", "v1beta3", 1)
		overridden  = rule.Cluster + "kubernetesVersion: v1.34.3\nscheduler:\n  extraArgs:\n  - {name: v, value: '5'}\n  - {name: v, value: '1'}\n"
		neverAtOnce = rule.Cluster + "featureGates:\n  EtcdLearnerMode: true\nencryptionAlgorithm: ECDSA-P384\n"
	)
	for name, c := range map[string]struct {
		text        string
		options     lint.Options
		kubeadm     installed
		fails, asks bool
		says        string
	}{
		"right on all":                    {text: rule.Join, kubeadm: installed{release: 34}},
		"wrong on all":                    {text: rule.Join + "typo: 1\n", kubeadm: installed{release: 34}, fails: true},
		"wrong on all, by two faults":     {text: neverAtOnce, fails: true, says: "(on 1.31 to 1.33;"},
		"wrong on all, and more on some":  {text: oldJoin + "typo: 1\n", fails: true, says: "1:13: warning: kubeadm 1.38 no longer reads"},
		"depends, and kubeadm has it":     {text: since33, kubeadm: installed{release: 33}, asks: true},
		"depends, and kubeadm lacks it":   {text: since33, kubeadm: installed{release: 32}, asks: true, fails: true, says: "needs 1.33"},
		"depends, and no kubeadm":         {text: since33, asks: true, says: "warning: userNamespaces: unknown field in 1.32: it needs 1.33 or later (on 1.30 to 1.32;"},
		"an old join, a new kubeadm":      {text: oldJoin, kubeadm: installed{release: 37}, asks: true, fails: true},
		"a new join, an old kubeadm":      {text: rule.Join, kubeadm: installed{release: 30, readable: true}, fails: true, says: "needs 1.31"},
		"the file's release decides":      {text: rule.Cluster + "kubernetesVersion: v1.32.0\n---\n" + since33, kubeadm: installed{release: 33}, fails: true},
		"kubeadm ahead takes v1beta4":     {text: rule.Cluster + "kubernetesVersion: v1.30.0\n", kubeadm: installed{release: 31}, asks: true},
		"v1beta4 shows that it is ahead":  {text: rule.Cluster + "kubernetesVersion: v1.30.3\n"},
		"so it does beside a laptop's":    {text: rule.Cluster + "kubernetesVersion: v1.30.3\n", kubeadm: installed{release: 35, readable: true}},
		"but the installed one is not":    {text: rule.Cluster + "kubernetesVersion: v1.30.3\n", kubeadm: installed{release: 30, readable: true}, fails: true},
		"nothing else shows it":           {text: rule.Cluster + "kubernetesVersion: v1.33.0\nencryptionAlgorithm: ECDSA-P384\n", fails: true},
		"a patch that sorts is installed": {text: overridden, kubeadm: installed{release: 34, patch: 3, readable: true}, asks: true, fails: true},
		"a later patch is installed":      {text: overridden, kubeadm: installed{release: 34, patch: 4, readable: true}, asks: true, says: "line 7 counts; keep one of them"},
		"another release is installed":    {text: overridden, kubeadm: installed{release: 31, readable: true}, asks: true, says: "before 1.34.4 kubeadm sorts"},
		"the option tells the patch":      {text: overridden, options: lint.Options{KubeadmVersion: "1.34.3"}, fails: true},
		"kubeadm ahead refuses v1beta3":   {text: oldCluster + "kubernetesVersion: v1.36.0\n", kubeadm: installed{release: 37}, asks: true, fails: true},
		"a laptop's kubeadm does not fit": {text: rule.Cluster + "kubernetesVersion: v1.34.0\n", kubeadm: installed{release: 30, readable: true}},
		"the option beats kubeadm":        {text: since33, options: lint.Options{KubernetesVersion: "v1.33.1"}, kubeadm: installed{release: 30, readable: true}},
		"newer than the catalog":          {text: rule.Kubelet + "future: 1\n", options: lint.Options{KubernetesVersion: "1.60"}, fails: true, says: "update kubeadm-lint"},
		"newer, and allowed":              {text: rule.Kubelet + "future: 1\n", options: lint.Options{KubernetesVersion: "1.60", AllowNewer: true}, says: "warning: future"},
		"newer, with a wrong type":        {text: rule.Kubelet + "maxPods: a\n", options: lint.Options{KubernetesVersion: "1.60", AllowNewer: true}, fails: true},
		"allowed, but not newer":          {text: rule.Kubelet + "future: 1\n", options: lint.Options{KubernetesVersion: "1.34", AllowNewer: true}, fails: true},
		"a newer kubeadm is installed":    {text: rule.Join, kubeadm: installed{release: 99, readable: true}, says: "1.99 is newer"},
		"older than the catalog":          {text: oldCluster + "kubernetesVersion: v1.29.5\n", options: lint.Options{KubeadmVersion: "1.30"}, says: "1.29 is older"},
		"too old for its kubeadm":         {text: oldCluster + "kubernetesVersion: v1.28.5\n", kubeadm: installed{release: 34}, asks: true, fails: true},
	} {
		t.Run(name, func(t *testing.T) {
			c.options.Installed = &c.kubeadm
			findings := lintText(t, c.options, c.text)
			output := strings.Join(report.Lines(findings), "\n")
			if finding.Fails(findings, false) != c.fails || c.kubeadm.started != c.asks || !strings.Contains(output, c.says) {
				t.Errorf("want fails=%t, asks=%t and %q; asked=%t, got:\n%s", c.fails, c.asks, c.says, c.kubeadm.started, output)
			}
		})
	}
}

func TestOneFaultGetsOneWarningWithoutAVersion(t *testing.T) {
	for want, text := range map[string]string{
		"no longer reads kubeadm.k8s.io/v1beta3 (on 1.37 to": strings.Replace(rule.Join, "v1beta4", "v1beta3", 1),
		"'KMSv2' was removed in 1.32":                        rule.Cluster + "apiServer:\n  extraArgs:\n  - name: feature-gates\n    value: KMSv2=true\n",
		"'AppArmor' was removed in 1.33":                     rule.Kubelet + "featureGates:\n  AppArmor: false\n",
	} {
		if findings := lintText(t, lint.Options{}, text); len(findings) != 1 || !strings.Contains(findings[0].Message, want) {
			t.Errorf("want only %q, got %q", want, report.Lines(findings))
		}
	}
}

func TestAGateIsNotDeletedForAGuessedRelease(t *testing.T) {
	const gate = "featureGates:\n  SidecarContainers: true\n"
	laptop := &installed{release: 34, readable: true}
	for name, c := range map[string]struct {
		text    string
		options lint.Options
		deletes bool
	}{
		"the option":       {rule.Kubelet + gate, lint.Options{KubernetesVersion: "1.34"}, true},
		"the file":         {rule.Cluster + "kubernetesVersion: v1.34.1\n---\n" + rule.Kubelet + gate, lint.Options{Installed: laptop}, true},
		"only a kubeadm":   {rule.Kubelet + gate, lint.Options{Installed: laptop}, false},
		"in an argument":   {rule.Cluster + "scheduler:\n  extraArgs:\n  - {name: feature-gates, value: SidecarContainers=true}\n", lint.Options{Installed: laptop}, false},
		"nothing":          {rule.Kubelet + gate, lint.Options{}, false},
		"an older release": {rule.Kubelet + "featureGates:\n  PodSchedulingReadiness: true\n", lint.Options{KubernetesVersion: "1.29"}, false},
	} {
		findings := lintText(t, c.options, c.text)
		if len(findings) == 0 || slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Edit != nil }) != c.deletes {
			t.Errorf("%s: want deletes=%t, got %+v", name, c.deletes, findings)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for want, options := range map[string]lint.Options{
		"'1,34' is not a Kubernetes version":      {KubernetesVersion: "1,34"},
		"'1.34.x' is not a kubeadm version":       {KubeadmVersion: "1.34.x"},
		"1.3 is too old":                          {KubernetesVersion: "1.3"},
		"the nearest is 'unknown-field'":          {IgnoreRules: []string{"wrong-type, unknown-fields"}},
		"cannot be read as 'nothing of the kind'": {As: "nothing of the kind"},
	} {
		if _, err := lint.New(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestACommentSwitchesRulesOffForOneNode(t *testing.T) {
	text := rule.Cluster + `apiServer: # kubeadm-lint: ignore=unknown-field, wrong-type because of a fork
  one: 1
  certSANs: [1]
# kubeadm-lint: ignore=unknown-field

dns:
  two: 2
  disabled: "no"
three: 3
clusterName: "# kubeadm-lint: text"
`
	var got []string
	for _, f := range lintText(t, lint.Options{KubernetesVersion: "1.34"}, text) {
		got = append(got, f.Path)
	}
	if want := "dns.disabled three"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func lintText(tb testing.TB, options lint.Options, text string) []finding.Finding {
	tb.Helper()
	linter, err := lint.New(options)
	if err != nil {
		tb.Fatal(err)
	}
	return linter.Text("file", []byte(text)).Findings
}
