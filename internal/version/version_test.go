package version_test

import (
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

func TestParse(t *testing.T) {
	const open = version.LatestPatch
	for text, want := range map[string][2]int{
		"1.34": {34, open}, "stable-1.34": {34, open}, "ci/latest-1.34": {34, open},
		"v1.34.3": {34, 3}, "1.34.0-rc.1": {34, 0}, "release/v1.34.10+vendor.1": {34, 10},
		"": {}, "stable": {}, "stable-1": {}, "1.34.": {}, "1.34.x": {}, "1,34": {}, "v2.34.0": {}, "1.99999999": {},
	} {
		if v := version.Parse(text); [2]int{int(v.Release), v.Patch} != want {
			t.Errorf("%q gives %+v, want %v", text, v, want)
		}
	}
}

func TestChoose(t *testing.T) {
	for name, c := range map[string]struct {
		kubernetesOption, kubeadmOption, written, installed string
		runs                                                bool
		kubeadm, kubernetes                                 string
		guessed                                             bool
	}{
		"nothing tells":                   {},
		"one option is for both":          {kubernetesOption: "1.33.2", written: "v1.34.0", installed: "1.35", kubeadm: "1.33.2", kubernetes: "1.33.2"},
		"kubeadm's option, and a file":    {kubeadmOption: "1.34", written: "v1.33.1", kubeadm: "1.34", kubernetes: "v1.33.1"},
		"kubeadm's option alone":          {kubeadmOption: "1.34", kubeadm: "1.34", kubernetes: "1.34"},
		"a file leaves the patch open":    {written: "v1.33.1", kubeadm: "1.33", kubernetes: "v1.33.1"},
		"installed, of the file's minor":  {written: "v1.33.1", installed: "v1.33.4", kubeadm: "v1.33.4", kubernetes: "v1.33.1"},
		"installed, and one ahead":        {written: "v1.33.1", installed: "1.34", kubeadm: "1.34", kubernetes: "v1.33.1", guessed: true},
		"installed, and unable to deploy": {written: "v1.33.1", installed: "1.35", kubeadm: "1.33", kubernetes: "v1.33.1"},
		"unable, but the one that runs":   {written: "v1.33.1", installed: "1.35", runs: true, kubeadm: "1.35", kubernetes: "v1.33.1"},
		"installed alone":                 {installed: "1.35", kubeadm: "1.35", kubernetes: "1.35", guessed: true},
	} {
		got := version.Sources{
			Kubernetes: version.Parse(c.kubernetesOption), Kubeadm: version.Parse(c.kubeadmOption),
			Written: version.Parse(c.written), Installed: version.Parse(c.installed), InstalledRuns: c.runs,
		}.Choose()
		if got.Kubeadm.Text != c.kubeadm || got.Kubernetes.Text != c.kubernetes || got.Guessed != c.guessed {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
