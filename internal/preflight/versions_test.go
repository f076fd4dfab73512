package preflight

import "testing"

func TestParseVersion(t *testing.T) {
	for text, patch := range map[string]int{"v1.34.3": 3, "1.34.0-rc.1": 0, "1.34.12+k3s1": 12, "1.34": LatestPatch, "stable-1.34": LatestPatch, "ci/v1.34.2-alpha.1": 2} {
		if got := ParseVersion(text); got.Release != 34 || got.Patch != patch {
			t.Errorf("%s gives %+v", text, got)
		}
	}
}
