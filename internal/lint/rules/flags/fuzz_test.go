package flags_test

import (
	"fmt"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

// FuzzFlagValues gives one value to every flag of a component at once, so that each parser meets it.
func FuzzFlagValues(f *testing.F) {
	for i, seed := range []string{"", ",", "=", "a=b,c", `"`, "-", "1+", "kube:", "a#", "/", "https://:", "0x", "$(", "1e999999999", "@", "a:b,", "NaN", "1.", "*,-"} {
		f.Add(uint8(i), seed)
	}
	f.Fuzz(func(t *testing.T, which uint8, value string) {
		release, _ := version.ParseRelease(rule.ExampleVersion)
		component := catalog.Kubelet
		head, tail := rule.Init+"nodeRegistration: {kubeletExtraArgs: [\n", "]}\n"
		switch i := int(which) % (len(model.StaticPods) + 1); {
		case i == len(model.StaticPods):
		case model.StaticPods[i] == catalog.Etcd:
			component, head, tail = catalog.Etcd, rule.Cluster+"etcd: {local: {extraArgs: [\n", "]}}\n"
		default:
			component = model.StaticPods[i]
			head = rule.Cluster + model.SectionPath(component) + ": {extraArgs: [\n"
		}
		text := []byte(head)
		for _, flag := range component.Flags(release) {
			// With a file of its own, etcd looks at no other flag.
			if flag.Name != "config-file" {
				text = fmt.Appendf(text, " {name: %s, value: %q},\n", flag.Name, value)
			}
		}
		for _, found := range findings(t, string(text)+tail) {
			if found.Message == "" || found.Hint == "" {
				t.Errorf("a finding lacks its words: %+v", found)
			}
		}
	})
}
