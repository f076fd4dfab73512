package flags

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func TestCommandLinesAreKubeadms(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/clusters.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, version := range harness.Versions() {
		t.Run(version, func(t *testing.T) {
			plane := harness.NewControlPlane(t, version)
			if !harness.Isolate(t) {
				return
			}
			release := harness.Release(version)
			for _, file := range archive.Files {
				api := input.KubeadmGroup + "/" + strings.Fields(file.Name)[0]
				if status := input.KubeadmAPIStatus(api, input.ClusterKind, release); status == input.APICurrent || status == input.APIDeprecated {
					compareManifests(t, plane, file.Name, strings.ReplaceAll(string(file.Data), "VERSION", version))
				}
			}
		})
	}
}

func compareManifests(t *testing.T, plane *harness.ControlPlane, name, text string) {
	plane.MustKubeadm(t, text, "init", "phase", "control-plane", "all")
	plane.MustKubeadm(t, text, "init", "phase", "etcd", "local")
	view := viewOf(text, plane.Version)
	for _, component := range model.StaticPods {
		command := view.CommandLine(component)
		if command == nil && component == catalog.Etcd {
			continue
		}
		pod := harness.Manifest(t, string(component))
		if diff := cmp.Diff(byName(pod.Command[1:]), byName(written(command))); diff != "" {
			t.Errorf("%s: the arguments of %s (-kubeadm +ours):\n%s", name, component, diff)
		}
		var theirs, ours []string
		for _, m := range pod.VolumeMounts {
			theirs = append(theirs, fmt.Sprint(m.Name, " ", m.MountPath, " ", m.ReadOnly))
		}
		for _, m := range view.MountsOf(command).All {
			if _, err := os.Stat(m.Path); err == nil || !m.IfPresent {
				ours = append(ours, fmt.Sprint(m.Name, " ", m.Path, " ", m.ReadOnly))
			}
		}
		if diff := cmp.Diff(byName(theirs), byName(ours)); diff != "" {
			t.Errorf("%s: the mounts of %s (-kubeadm +ours):\n%s", name, component, diff)
		}
	}
}

// byName sorts words by what stands before '='. The order among those of one name decides, so it is kept.
func byName(words []string) []string {
	return slices.SortedStableFunc(slices.Values(words), func(a, b string) int {
		a, _, _ = strings.Cut(a, "=")
		b, _, _ = strings.Cut(b, "=")
		return strings.Compare(a, b)
	})
}
