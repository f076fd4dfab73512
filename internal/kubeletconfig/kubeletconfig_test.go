package kubeletconfig

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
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
		r, err := withoutLeak(mustParse(t, marked[:start]+marked[start+1:end]+marked[end+1:], input.KubeletKind))
		if err != nil || r.next.text != marked[:start]+marked[end+1:] || !cmp.Equal(r.differences, []Difference{{"resolvConf", resolved, nil}}) {
			t.Errorf("%q gives %q, %v, %v", marked, r.next.text, r.differences, err)
		}
	}
}

func TestALeakThatCannotBeCutOutIsRefused(t *testing.T) {
	for _, text := range []string{"resolvConf: /etc/other\nresolvConf: PATH\n", "resolvConf: &path PATH\nother: *path\n"} {
		if r, err := withoutLeak(mustParse(t, rule.Kubelet+strings.ReplaceAll(text, "PATH", resolved), input.KubeletKind)); err == nil {
			t.Errorf("%q gives %q", text, r.next.text)
		}
	}
}

func TestOnlyTheLeakIsMendedOnANode(t *testing.T) {
	const usable, stub = "nameserver 192.0.2.53\n", "nameserver 127.0.0.53\n"
	for _, c := range []struct {
		value string
		files map[string]string
		want  string
	}{
		{resolved, map[string]string{kubeletDefault: usable}, "removed"},
		{resolved, map[string]string{kubeletDefault: stub, resolved: usable}, "kept"},
		{resolved, map[string]string{kubeletDefault: usable + stub}, "refused"},
		{resolved, map[string]string{kubeletDefault: "search example.test\n"}, "refused"},
		{resolved, nil, "refused"},
		{"/etc/not-yet", map[string]string{kubeletDefault: usable, resolved: usable}, "warned"},
		{"own.conf", map[string]string{"/var/lib/kubelet/own.conf": usable}, "kept"},
		{"''", nil, "kept"},
	} {
		found := mustParse(t, rule.Kubelet+"resolvConf: "+c.value+"\n", input.KubeletKind)
		r, warnings, err := forNode(found, func(path string) ([]byte, error) {
			if text, ok := c.files[path]; ok {
				return []byte(text), nil
			}
			return nil, fs.ErrNotExist
		})
		if !map[string]bool{
			"removed": r.next.text == rule.Kubelet && len(r.differences) == 1,
			"kept":    r.next.text == found.text && len(warnings) == 0,
			"warned":  r.next.text == found.text && len(warnings) == 1,
			"refused": err != nil,
		}[c.want] {
			t.Errorf("%+v gives %q, %q, %v", c, r.next.text, warnings, err)
		}
	}
}

// revise works out what a desired text makes of a stored one.
func revise(t *testing.T, release, stored, desired string) (revision, error) {
	t.Helper()
	linter, err := lint.New(lint.Options{KubernetesVersion: release, AllowNewer: true})
	if err != nil {
		t.Fatal(err)
	}
	return preparedDesired{&Desired{"desired", []byte(desired)}, mustParse(t, rule.Cluster, input.ClusterKind), linter}.revise(mustParse(t, stored, input.KubeletKind))
}

func mustRevise(t *testing.T, release, stored, desired string) revision {
	t.Helper()
	r, err := revise(t, release, stored, desired)
	if err != nil || finding.Fails(r.findings, false) {
		t.Fatal(desired, r.findings, err)
	}
	return r
}

const tuned = rule.Kubelet + "cgroupDriver: cgroupfs\nfailSwapOn: false\nimageGCLowThresholdPercent: 70\nfromTheFuture: 1\npodsPerCore: [wrong]\n" +
	"kubeReserved: {cpu: '1', memory: 1Gi}\nclusterDNS: [10.96.0.10, 10.96.0.11]\n"

func TestBareSettingsMerge(t *testing.T) {
	for desired, want := range map[string][]Difference{
		"maxPods: 101":                        {{"maxPods", nil, int64(101)}},
		"failSwapOn: false\nreadOnlyPort: 0":  {},
		"failSwapOn: null\ncgroupDriver:":     {{"cgroupDriver", "cgroupfs", nil}, {"failSwapOn", false, nil}},
		"fromTheFuture: null":                 {{"fromTheFuture", int64(1), nil}},
		"kubeReserved: {cpu: null, pid: '9'}": {{"kubeReserved.cpu", "1", nil}, {"kubeReserved.pid", nil, "9"}},
		"clusterDNS: [10.96.0.10]":            {{"clusterDNS", []any{"10.96.0.10", "10.96.0.11"}, []any{"10.96.0.10"}}},
		"imageGCHighThresholdPercent: 75":     {{"imageGCHighThresholdPercent", nil, int64(75)}},
	} {
		if r := mustRevise(t, "1.34", tuned, desired); !cmp.Equal(r.differences, want) || r.replaces {
			t.Errorf("%q gives %+v", desired, r.differences)
		}
	}
}

func TestAMergeRemovesTheLeakUnlessItIsDesired(t *testing.T) {
	leak := "resolvConf: " + resolved + "\n"
	for desired, kept := range map[string]bool{"maxPods: 101": false, leak: true} {
		if r := mustRevise(t, "1.34", tuned+leak, desired); strings.Contains(r.next.text, leak) != kept {
			t.Errorf("%q gives %s", desired, r.next.text)
		}
	}
}

func TestASettingThatClashesWithAStoredOneIsRefused(t *testing.T) {
	for _, desired := range []string{"imageGCHighThresholdPercent: 60", "fromTheFuture: 1"} {
		if r, err := revise(t, "1.34", tuned, desired); err != nil || !finding.Fails(r.findings, false) || r.next.text != tuned {
			t.Errorf("%q gives %v, %v", desired, r.findings, err)
		}
	}
}

func TestDifferencesAreByField(t *testing.T) {
	const desired = rule.Kubelet + "syncFrequency: 90s\nreadOnlyPort: 0\nkubeReserved: {cpu: '1'}\nserializeImagePulls: false\n"
	u := mustRevise(t, "1.31", rule.Kubelet, desired).next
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
		r := mustRevise(t, "1.31", stored, desired)
		if stored == u.text || !cmp.Equal(r.differences, append([]Difference{}, c.want...)) || (r.next.text == stored) != (c.want == nil) {
			t.Errorf("%q: %+v", c.new, r.differences)
		}
	}
}

func TestFieldsOfANewerReleaseAreKept(t *testing.T) {
	if u := mustRevise(t, "1.60", rule.Kubelet, rule.Kubelet+"fromTheFuture: 1\n").next; !strings.Contains(u.text, "fromTheFuture: 1\n") {
		t.Error(u.text)
	}
}

func TestBareSettingsMayHaveAnyForm(t *testing.T) {
	want := []Difference{{"maxPods", nil, int64(5)}}
	for _, desired := range []string{
		"maxPods: 5", `{"maxPods": 5}`, "  maxPods: 5\n", "# ours\n---\nmaxPods: 5\n...\n",
		"kind: KubeletConfiguration\nmaxPods: 5\n", "apiVersion: kubelet.config.k8s.io/v1beta1\nmaxPods: 5\n",
	} {
		if diff := cmp.Diff(want, mustRevise(t, "1.34", tuned, desired).differences); diff != "" {
			t.Errorf("%q: -want +got:\n%s", desired, diff)
		}
	}
}

func TestWhatHoldsNoKubeletSettingsIsNotStored(t *testing.T) {
	for _, desired := range []string{"", "{}", "# none\n", "None", "[maxPods]", "maxPod: 5", "kind: Pod", "kind:", "apiVersion: v1\nmaxPods: 5", rule.Cluster} {
		if r, err := revise(t, "1.34", tuned, desired); r.next.text != tuned || len(r.findings) == 0 && err == nil {
			t.Errorf("%q gives %q, %v", desired, r.next.text, r.findings)
		}
	}
}
