package kubeadm_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/config"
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
	release, _ := config.ParseRelease(version)
	text := strings.ReplaceAll(harness.Read(t, filepath.Join("testdata", name)), "RELEASE", release.String())
	return txtar.Parse([]byte(text)).Files
}

// casesFor returns the valid documents that a release reads, and the mutants of each field.
func casesFor(t *testing.T, version string) (bases []testCase, byField [][]testCase) {
	release, _ := config.ParseRelease(version)
	// Without a version in the file kubeadm would ask the network, and take long to find that there is none.
	context := fmt.Sprintf("---\napiVersion: %%s\nkind: ClusterConfiguration\nkubernetesVersion: v%s.0\n", release)
	current := config.V1beta4
	if release == 30 {
		current = config.V1beta3
	}
	for _, file := range fixtures(t, "valid.txtar", version) {
		base := string(file.Data)
		part := config.Parse("", file.Data, "").Parts[0]
		status := config.KubeadmAPIStatus(part.APIVersion, part.Kind, release)
		if status == config.APIExperimental || status == config.APIRemoved {
			continue
		}
		beside := ""
		if part.Kind == config.InitKind || !config.IsKubeadmKind(part.Kind) {
			beside = fmt.Sprintf(context, current)
		}
		bases = append(bases, testCase{name: file.Name, text: base + beside})
		values := []mutate.Values{mutate.WrongTypes}
		if config.IsKubeadmKind(part.Kind) {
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
				partlyRead: part.Kind == config.UpgradeKind && release < 36, toleratedByPrerelease: strings.Contains(version, "-"),
			})
		}
	}
	return bases, byField
}

func typeOf(part config.Part, release catalog.Release) catalog.Type {
	for _, kind := range catalog.KindsNamed(part.Kind) {
		if kind.APIVersion == part.APIVersion && kind.In.Has(release) {
			return kind.Type
		}
	}
	return ""
}

// wholeFileCases is every kind in every API version, and mixes of kinds.
func wholeFileCases(t *testing.T, version string) []testCase {
	release, _ := config.ParseRelease(version)
	var cases []testCase
	for _, api := range []string{"v1beta2", "v1beta3", "v1beta4", "v1", "v2"} {
		header := "apiVersion: kubeadm.k8s.io/" + api + "\nkind: "
		cluster := header + config.ClusterKind + "\nkubernetesVersion: v" + release.String() + ".0\n"
		for _, text := range []string{
			cluster, header + config.InitKind + "\n---\n" + cluster, header + config.ResetKind + "\n", header + config.UpgradeKind + "\n",
			strings.Replace(rule.Join, "v1beta4", api, 1),
		} {
			partly := strings.Contains(text, config.UpgradeKind) && release < 36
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
