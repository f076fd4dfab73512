package components

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness/mutate"
)

// kubeletBase starts on any Linux machine, with or without swap and systemd, and on either version of cgroups.
func kubeletBase(release catalog.Release) string {
	base := rule.Kubelet + "cgroupDriver: cgroupfs\nfailSwapOn: false\n"
	if release >= 31 {
		base += "failCgroupV1: false\n"
	}
	return base
}

// kubeletVariants has every field alone, every flag through kubeadm, and the combinations by each way that they can take.
func kubeletVariants(t *testing.T, version string) []variant {
	t.Helper()
	release := harness.Release(version)
	base := kubeletBase(release)
	var variants []variant
	throughKubeadm := func(name, kubelet string, flags map[string]any) {
		variants = append(variants, variant{name: "kubeadm: " + name, text: kubeadmFile(t, version, flags) + "---\n" + kubelet, byKubeadm: true})
	}

	for _, mutant := range mutate.Fields(t, base, input.KubeletType, release, edgeValues) {
		variants = append(variants, variant{name: mutant.String(), text: mutant.Text})
		// kubeadm has defaults of its own, and leaves out what is empty.
		if isEmpty(mutant.Value) {
			throughKubeadm(mutant.String(), mutant.Text, nil)
		}
	}
	for _, flag := range catalog.Kubelet.Flags(release) {
		for _, value := range flagValues(flag) {
			throughKubeadm("--"+flag.Name+"="+value, base, map[string]any{flag.Name: value})
		}
	}
	for _, settings := range combinations(t, "kubelet.yaml") {
		name, flags := describe(settings), map[string]any{}
		for key, value := range settings {
			if flag, isFlag := strings.CutPrefix(key, "--"); isFlag {
				flags[flag] = value
				delete(settings, key)
			}
		}
		throughKubeadm(name, document(t, base, settings), flags)
		if len(flags) == 0 {
			variants = append(variants, variant{name: name, text: document(t, base, settings)})
		}
	}
	for _, settings := range combinations(t, "drop-ins.yaml") {
		variants = append(variants, variant{name: "drop-in: " + describe(settings), text: document(t, rule.Kubelet, settings), as: input.AsKubeletDropIn})
	}
	return variants
}

func isEmpty(value any) bool {
	v := reflect.ValueOf(value)
	return v.IsZero() || value == "0s" || (v.Kind() == reflect.Map || v.Kind() == reflect.Slice) && v.Len() == 0
}

// flagValues are of the flag's type, and probe what the kubelet does with them.
func flagValues(flag catalog.Flag) []string {
	switch {
	case flag.Name == "help" || flag.Name == "version" || strings.HasPrefix(flag.Name, "storage-driver"):
		return nil
	case flag.Type == "bool":
		return []string{"true", "false"}
	case catalog.Type(flag.Type).IsInteger():
		return []string{"-2", "0", "1", "70000"}
	case flag.Type == "duration":
		return []string{"-1s", "0s", "48h"}
	case flag.Type == "ip":
		return []string{"", "0.0.0.0", "127.0.0.1"}
	case flag.Type == "mapStringString":
		return []string{"", "word=1", "memory=1Gi"}
	}
	return []string{"", "word"}
}

func kubeadmFile(t *testing.T, version string, flags map[string]any) string {
	t.Helper()
	apiVersion, args := input.V1beta3, any(flags)
	if harness.Release(version) >= 31 {
		var list []any
		for _, name := range slices.Sorted(maps.Keys(flags)) {
			list = append(list, map[string]any{"name": name, "value": flags[name]})
		}
		apiVersion, args = input.V1beta4, list
	}
	header := "apiVersion: " + apiVersion + "\nkind: "
	node := map[string]any{"nodeRegistration": map[string]any{"criSocket": "unix://" + runtimeSocket, "kubeletExtraArgs": args}}
	return document(t, header+input.InitKind, node) + "---\n" + header + input.ClusterKind + "\nkubernetesVersion: v" + version + "\n"
}
