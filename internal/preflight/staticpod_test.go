package preflight

import (
	"slices"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Whether a component opens the file of one flag can depend on another, which the manifest may lack.
func TestPodConfigsOfAManifestWithAnyOneFlag(t *testing.T) {
	const release = catalog.Release(34)
	var named []string
	for _, component := range []catalog.Component{catalog.APIServer, catalog.Scheduler} {
		for _, known := range component.Flags(release) {
			flag := known.Name
			manifest := "spec:\n  volumes: [{name: a, hostPath: {path: /site}}]\n  containers:\n" +
				"  - {command: [" + string(component) + ", --" + flag + "=/in/file], volumeMounts: [{name: a, mountPath: /in}]}\n"
			read := func(path string) *yamldoc.Node {
				if path != Manifest(string(component)) {
					return nil
				}
				return input.Parse(path, []byte(manifest), "").Roots()[0]
			}
			for _, file := range PodConfigs(component, release, read) {
				if named = append(named, flag); file.Path != "/site/file" {
					t.Errorf("--%s leads to %s", flag, file.Path)
				}
			}
		}
	}
	want := []string{
		"admission-control-config-file", "audit-policy-file", "authentication-config", "authorization-config", "config",
		"egress-selector-config-file", "encryption-provider-config", "tracing-config-file",
	}
	if slices.Sort(named); !slices.Equal(named, want) {
		t.Errorf("got %v, want %v", named, want)
	}
}
