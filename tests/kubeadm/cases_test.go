package kubeadm_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness/mutate"
)

type testCase struct {
	name, text string
	// partlyRead tells that `config validate` passes over the changed document.
	partlyRead bool
	// toleratedByPrerelease tells that kubeadm is a pre-release, which deploys one more old minor than the release will.
	toleratedByPrerelease bool
}

func fixtures(t *testing.T, name, version string) []txtar.File {
	release := harness.Release(version)
	text := strings.ReplaceAll(harness.Read(t, filepath.Join("testdata", name)), "RELEASE", release.String())
	return txtar.Parse([]byte(text)).Files
}

// casesFor returns the valid documents that a release reads, and the mutants of each field.
func casesFor(t *testing.T, version string) (bases []testCase, byField [][]testCase) {
	release := harness.Release(version)
	// Without a version in the file kubeadm would ask the network, and take long to find that there is none.
	context := fmt.Sprintf("---\napiVersion: %%s\nkind: ClusterConfiguration\nkubernetesVersion: v%s.0\n", release)
	current := input.V1beta4
	if release == 30 {
		current = input.V1beta3
	}
	for _, file := range fixtures(t, "valid.txtar", version) {
		base := string(file.Data)
		part := input.Parse("", file.Data, "").Parts[0]
		status := input.KubeadmAPIStatus(part.APIVersion, part.Kind, release)
		if status == input.APIExperimental || status == input.APIRemoved {
			continue
		}
		beside := ""
		if part.Kind == input.InitKind || !input.IsKubeadmKind(part.Kind) {
			beside = fmt.Sprintf(context, current)
		}
		bases = append(bases, testCase{name: file.Name, text: base + beside})
		values := []mutate.Values{mutate.WrongTypes}
		if input.IsKubeadmKind(part.Kind) {
			values = append(values, mutate.EdgeValues, probingValues(release))
		}
		path := ""
		for _, m := range mutate.Fields(t, base, typeOf(part, release), release, values...) {
			// A second document of a kind is there for the fields that it alone sets.
			if _, only, ok := strings.Cut(file.Name, " only "); ok && !strings.HasPrefix(m.Path, only) {
				continue
			}
			if m.Path != path {
				path, byField = m.Path, append(byField, nil)
			}
			byField[len(byField)-1] = append(byField[len(byField)-1], testCase{
				name: file.Name + ": " + m.String(), text: m.Text + beside,
				partlyRead: part.Kind == input.UpgradeKind && release < 36, toleratedByPrerelease: strings.Contains(version, "-"),
			})
		}
	}
	return bases, byField
}

func typeOf(part input.Part, release catalog.Release) catalog.Type {
	for _, kind := range catalog.KindsNamed(part.Kind) {
		if kind.APIVersion == part.APIVersion && kind.In.Has(release) {
			return kind.Type
		}
	}
	return ""
}

// wholeFileCases is every kind in every API version, and mixes of kinds.
func wholeFileCases(t *testing.T, version string) []testCase {
	release := harness.Release(version)
	var cases []testCase
	for _, api := range []string{"v1beta2", "v1beta3", "v1beta4", "v1", "v2"} {
		header := "apiVersion: kubeadm.k8s.io/" + api + "\nkind: "
		cluster := header + input.ClusterKind + "\nkubernetesVersion: v" + release.String() + ".0\n"
		for _, text := range []string{
			cluster, header + input.InitKind + "\n---\n" + cluster, header + input.ResetKind + "\n", header + input.UpgradeKind + "\n",
			strings.Replace(rule.Join, "v1beta4", api, 1),
		} {
			partly := strings.Contains(text, input.UpgradeKind) && release < 36
			cases = append(cases, testCase{name: fmt.Sprintf("%q", text), text: text, partlyRead: partly})
		}
	}
	for _, file := range fixtures(t, "mixes.txtar", version) {
		text := string(file.Data)
		if release == 30 {
			text = strings.ReplaceAll(text, "v1beta4", "v1beta3")
		}
		cases = append(cases, testCase{name: file.Name, text: text})
	}
	return cases
}
