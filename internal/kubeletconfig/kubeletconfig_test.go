package kubeletconfig

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

const resolved = model.ResolvedResolvConf

func mustParse(t *testing.T, text, kind string) document {
	t.Helper()
	d, err := parse("/var/lib/kubelet/config.yaml", text, kind)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestOnlyTheLeaksBytesAreRemoved(t *testing.T) {
	const json = `"apiVersion": "kubelet.config.k8s.io/v1beta1", "kind": "KubeletConfiguration"`
	// What stands between < and > goes.
	for _, marked := range []string{
		rule.Kubelet + "<resolvConf: PATH\n>maxPods: 1\n",
		rule.Kubelet + "# ours\n<\"resolvConf\": 'PATH'\n>\n# end",
		rule.Kubelet + "<resolvConf:\n  PATH\n>other: {resolvConf: PATH}\n",
		"---\n<resolvConf: PATH\n>" + rule.Kubelet,
		"\ufeff" + strings.ReplaceAll(rule.Kubelet+"<resolvConf: PATH\n>maxPods: 1\n", "\n", "\r\n"),
		rule.Kubelet + "maxPods: 1\nmaxPods: 2\n<resolvConf: PATH\n>",
		`{<"resolvConf": "PATH", >` + json + "}",
		"{" + json + `<, "resolvConf": "PATH">}`,
	} {
		marked = strings.ReplaceAll(marked, "PATH", resolved)
		start, end := strings.Index(marked, "<"), strings.Index(marked, ">")
		next, differences, err := withoutLeak(mustParse(t, marked[:start]+marked[start+1:end]+marked[end+1:], input.KubeletKind))
		if err != nil || next.text != marked[:start]+marked[end+1:] || !cmp.Equal(differences, []Difference{{"resolvConf", resolved, nil}}) {
			t.Errorf("%q gives %q, %v, %v", marked, next.text, differences, err)
		}
	}
}

func TestALeakThatCannotBeCutOutIsRefused(t *testing.T) {
	for _, text := range []string{"resolvConf: /etc/other\nresolvConf: PATH\n", "resolvConf: &path PATH\nother: *path\n"} {
		if next, _, err := withoutLeak(mustParse(t, rule.Kubelet+strings.ReplaceAll(text, "PATH", resolved), input.KubeletKind)); err == nil {
			t.Errorf("%q gives %q", text, next.text)
		}
	}
}

func TestANodeGetsThePathThatKubeadmWouldChoose(t *testing.T) {
	for _, c := range []struct {
		value string
		has   []string
		want  string
	}{
		{resolved, []string{kubeletDefault}, ""},
		{resolved, []string{kubeletDefault, resolved}, "resolvConf: " + resolved + "\n"},
		{"/etc/gone", []string{kubeletDefault, resolved}, "resolvConf: " + resolved + "\n"},
		{"own.conf", []string{"/var/lib/kubelet/own.conf"}, "resolvConf: own.conf\n"},
		{"''", nil, "resolvConf: ''\n"},
	} {
		found := mustParse(t, rule.Kubelet+"resolvConf: "+c.value+"\n", input.KubeletKind)
		mended, differences, err := forNode(found, func(path string) bool { return !slices.Contains(c.has, path) })
		if err != nil || mended.text != rule.Kubelet+c.want || (len(differences) == 0) != (mended.text == found.text) {
			t.Errorf("%+v gives %q, %v, %v", c, mended.text, differences, err)
		}
	}
	if _, _, err := forNode(mustParse(t, rule.Kubelet+"resolvConf: /etc/gone\n", input.KubeletKind), func(string) bool { return true }); err == nil {
		t.Error("a node with no resolver at all was called mended")
	}
}

func uploadOf(t *testing.T, options lint.Options, desired string) upload {
	t.Helper()
	linter, err := lint.New(options)
	if err != nil {
		t.Fatal(err)
	}
	u, findings, err := (&Desired{"desired", []byte(desired)}).uploadFor(mustParse(t, rule.Cluster, input.ClusterKind), linter)
	if err != nil || u.text == "" {
		t.Fatal(findings, err)
	}
	return u
}

func TestDifferencesAreByField(t *testing.T) {
	u := uploadOf(t, lint.Options{KubernetesVersion: "1.31"}, "syncFrequency: 90s\nreadOnlyPort: 0\nkubeReserved: {cpu: '1'}\nserializeImagePulls: false\n")
	for _, c := range []struct {
		old, new string
		want     []Difference
	}{
		{"1m30s", "'90s'", nil},
		{"volumeStatsAggPeriod: 0s\n", "featureGates: {}\nprotectKernelDefaults: no\nmaxParallelImagePulls: null\n", nil},
		{"\nkind:", "\ncrashLoopBackOff: {}\nkind:", nil}, // as kubeadm 1.32 writes it
		{"\nkind:", "\nreadOnlyPort: 10255\nodd: 0\nkind:", []Difference{{"odd", int64(0), nil}, {"readOnlyPort", int64(10255), nil}}},
		{"cpu:", "memory:", []Difference{{"kubeReserved.cpu", nil, "1"}, {"kubeReserved.memory", "1", nil}}},
		{"serializeImagePulls: false\n", "tracing: {}\n", []Difference{{"serializeImagePulls", nil, false}, {"tracing", map[string]any{}, nil}}},
		{"- 10.96.0.10", "  wrong", []Difference{{"clusterDNS", "wrong", []any{"10.96.0.10"}}}},
	} {
		stored := strings.Replace(u.text, c.old, c.new, 1)
		next, got, err := u.replace(mustParse(t, stored, input.KubeletKind))
		if err != nil || stored == u.text || !cmp.Equal(got, append([]Difference{}, c.want...)) || (next.text == stored) != (c.want == nil) {
			t.Errorf("%q: %+v, %v", c.new, got, err)
		}
	}
}

func TestFieldsOfANewerReleaseAreKept(t *testing.T) {
	if u := uploadOf(t, lint.Options{KubernetesVersion: "1.60", AllowNewer: true}, "fromTheFuture: 1\n"); !strings.Contains(u.text, "fromTheFuture: 1\n") {
		t.Error(u.text)
	}
}

func TestBareSettingsMayHaveAnyForm(t *testing.T) {
	options := lint.Options{KubernetesVersion: "1.34"}
	want := uploadOf(t, options, rule.Kubelet+"maxPods: 5\n").text
	for _, desired := range []string{
		"maxPods: 5", `{"maxPods": 5}`, "  maxPods: 5\n", "# ours\n---\nmaxPods: 5\n...\n",
		"kind: KubeletConfiguration\nmaxPods: 5\n", "apiVersion: kubelet.config.k8s.io/v1beta1\nmaxPods: 5\n",
	} {
		if diff := cmp.Diff(want, uploadOf(t, options, desired).text); diff != "" {
			t.Errorf("%q: -want +got:\n%s", desired, diff)
		}
	}
}

func TestWhatHoldsNoKubeletSettingsIsNotStored(t *testing.T) {
	linter, err := lint.New(lint.Options{KubernetesVersion: "1.34"})
	if err != nil {
		t.Fatal(err)
	}
	for _, desired := range []string{"", "{}", "# none\n", "None", "[maxPods]", "maxPod: 5", "kind: Pod", "kind:", "apiVersion: v1\nmaxPods: 5", rule.Cluster} {
		u, findings, err := (&Desired{"desired", []byte(desired)}).uploadFor(mustParse(t, rule.Cluster, input.ClusterKind), linter)
		if u.text != "" || len(findings) == 0 && err == nil {
			t.Errorf("%q gives %q, %v", desired, u.text, findings)
		}
	}
}
