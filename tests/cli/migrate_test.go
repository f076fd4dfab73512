package cli_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// kubeadmFor picks the oldest kubeadm at hand that reads both API versions and suits the release, or else the newest.
func kubeadmFor(version string) string {
	versions := harness.Packaged[1:]
	if harness.Full() {
		versions = slices.Concat(versions, harness.Built[:2])
	}
	wanted := harness.Release(version)
	for _, candidate := range versions {
		if release := harness.Release(candidate); release >= wanted {
			return candidate
		}
	}
	return versions[len(versions)-1]
}

var (
	bootstrapToken   = regexp.MustCompile(`\b[a-z0-9]{6}\.[a-z0-9]{16}\b`)
	discoveryFile    = regexp.MustCompile(`kubeConfigPath: (/etc/\S+)`)
	patchesDirectory = regexp.MustCompile(`directory: "?(/etc/[^\s"]+)`)
)

// readBy returns the settings that kubeadm takes from a file, with its defaults, or false if it refuses the file.
func readBy(t *testing.T, kubeadm, path string) (map[string]any, bool) {
	// kubeadm wants these to exist. /etc is a throw-away overlay here.
	if match := patchesDirectory.FindStringSubmatch(harness.Read(t, path)); match != nil {
		harness.Write(t, filepath.Join(match[1], "README"), "")
	}
	if match := discoveryFile.FindStringSubmatch(harness.Read(t, path)); match != nil {
		harness.Write(t, match[1], "")
	}
	outcome := harness.Run(t, exec.Command(kubeadm, "config", "migrate", "--old-config", path))
	printed := bootstrapToken.ReplaceAllStringFunc(outcome.Stdout, func(token string) string {
		if strings.Contains(harness.Read(t, path), token) {
			return token
		}
		return "random"
	})
	settings := map[string]any{}
	for _, part := range input.Parse(path, []byte(printed), "").Parts {
		settings[part.Kind] = part.Root.Value()
	}
	return settings, outcome.Status == 0
}

// readTimeout corrects the one setting that `config migrate` misprints for v1beta4: the control plane's timeout, always as 0s.
// A static pod's startup probe lasts for as long as kubeadm really waits.
func readTimeout(t *testing.T, kubeadm, path string, settings map[string]any) {
	init, ok := settings[input.InitKind].(map[string]any)
	if !ok {
		return
	}
	harness.Must(t, kubeadm, "init", "phase", "control-plane", "scheduler", "--config", path)
	pod := input.Parse("", []byte(harness.Read(t, "/etc/kubernetes/manifests/kube-scheduler.yaml")), "").Parts[0].Root
	probe := pod.At("spec.containers").Items()[0].Get("startupProbe")
	tries, _ := probe.Get("failureThreshold").Int()
	period, _ := probe.Get("periodSeconds").Int()
	init["timeouts"].(map[string]any)["controlPlaneComponentHealthCheck"] = (time.Duration(tries*period) * time.Second).String()
}

func componentDocuments(text string) (documents []string) {
	for _, part := range input.Parse("", []byte(text), "").Parts {
		if !input.IsKubeadmKind(part.Kind) {
			documents = append(documents, part.Text)
		}
	}
	return documents
}

// kubeadm sorts a mapping of arguments, and keeps the order of a list.
var anyOrderOfArguments = cmp.FilterPath(
	func(path cmp.Path) bool { return strings.Contains(path.GoString(), "xtraArgs") },
	cmpopts.SortSlices(func(a, b any) bool { return fmt.Sprint(a) < fmt.Sprint(b) }),
)

// timeoutCases cover what the corpus lacks.
func timeoutCases(t *testing.T) (files []harness.CorpusFile) {
	const (
		head    = "apiVersion: " + input.V1beta3 + "\nkind: "
		cluster = head + "ClusterConfiguration\nkubernetesVersion: v1.34.3\napiServer:\n  timeoutForControlPlane: "
		join    = head + "JoinConfiguration\ndiscovery:\n  file: {kubeConfigPath: https://192.0.2.1/a}\n  timeout: "
	)
	for i, text := range []string{cluster + "4m0s\n", cluster + "9m\n", cluster + "9m\n---\n" + join + "1m\n", join + "0s\n", join + "\n"} {
		name := fmt.Sprintf("timeout-%d.yaml", i)
		files = append(files, harness.CorpusFile{Name: name, Path: harness.Write(t, filepath.Join(t.TempDir(), name), text), Version: harness.Reference, Expect: "clean"})
	}
	return files
}

func TestKubeadmReadsTheSameSettingsAfterMigration(t *testing.T) {
	harness.Binary(t)
	files := slices.DeleteFunc(append(harness.CorpusFiles(t), timeoutCases(t)...), func(file harness.CorpusFile) bool {
		return !strings.Contains(harness.Read(t, file.Path), input.V1beta3)
	})
	for _, file := range files {
		harness.Program(t, "kubeadm", kubeadmFor(file.Version))
	}
	if !harness.Isolate(t) {
		return
	}
	compared := 0
	for _, file := range files {
		kubeadm, original := harness.Program(t, "kubeadm", kubeadmFor(file.Version)), harness.Read(t, file.Path)
		path := harness.Write(t, filepath.Join(t.TempDir(), "kubeadm.yaml"), original)
		outcome := run(t, "", "migrate", path)
		migrated := harness.Read(t, path)
		if outcome.Status != 0 || strings.Contains(migrated, "apiVersion: "+input.V1beta3) {
			t.Errorf("%s is not migrated: %+v", file.Name, outcome)
		}
		if !slices.Equal(componentDocuments(original), componentDocuments(migrated)) {
			t.Errorf("%s: a component's document has changed", file.Name)
		}
		want, accepted := readBy(t, kubeadm, file.Path)
		got, stillAccepted := readBy(t, kubeadm, path)
		switch {
		case accepted != stillAccepted || !accepted && file.Expect == "clean":
			t.Errorf("%s: kubeadm accepts it before: %t, after: %t", file.Name, accepted, stillAccepted)
		case !accepted:
			t.Logf("%s: kubeadm refuses it before and after", file.Name)
		default:
			compared++
			readTimeout(t, kubeadm, path, got)
			harness.Must(t, kubeadm, "config", "validate", "--config", path)
			if diff := cmp.Diff(want, got, anyOrderOfArguments); diff != "" {
				t.Errorf("%s: -before +after:\n%s", file.Name, diff)
			}
		}
	}
	t.Logf("compared %d of %d files", compared, len(files))
}

// kubeadm's own migration keeps the gate, so the keys that it makes are the judge.
func TestMigratedGateGivesTheSameKeys(t *testing.T) {
	kubeadm := harness.Program(t, "kubeadm", harness.Reference)
	harness.Binary(t)
	if !harness.Isolate(t) {
		return
	}
	dir := t.TempDir()
	path := harness.Write(t, filepath.Join(dir, "kubeadm.yaml"), "apiVersion: "+input.V1beta3+"\nkind: ClusterConfiguration\n"+
		"kubernetesVersion: v1.34.3\ncertificatesDir: "+dir+"\nfeatureGates: {PublicKeysECDSA: true}\n")
	harness.Must(t, harness.Binary(t), "migrate", path)
	harness.Must(t, kubeadm, "init", "phase", "certs", "ca", "--config", path)
	if key := harness.Read(t, filepath.Join(dir, "ca.key")); !strings.Contains(key, "BEGIN EC PRIVATE KEY") || strings.Contains(harness.Read(t, path), "PublicKeysECDSA") {
		t.Errorf("no ECDSA key without the gate from:\n%s", harness.Read(t, path))
	}
}

func TestFixAddsNoErrorToTheCorpus(t *testing.T) {
	changed := 0
	for _, file := range harness.CorpusFiles(t) {
		path := harness.Write(t, filepath.Join(t.TempDir(), file.Name), harness.Read(t, file.Path))
		var before, after struct {
			lintOutput
			Changed bool
		}
		run(t, "", "fix", "--kubernetes-version", file.Version, "--format", "json", path).Decode(t, &after)
		if !after.Changed {
			continue
		}
		changed++
		run(t, "", "--kubernetes-version", file.Version, "--format", "json", file.Path).Decode(t, &before)
		if len(after.Findings) >= len(before.Findings) || finding.Count(after.Findings, finding.Error) > finding.Count(before.Findings, finding.Error) {
			t.Errorf("%s: fix turns %+v into %+v", file.Name, before.Findings, after.Findings)
		}
		if run(t, "", "fix", "--kubernetes-version", file.Version, "--format", "json", path).Decode(t, &after); after.Changed {
			t.Errorf("%s: a second run changes it", file.Name)
		}
	}
	if t.Logf("%d files changed", changed); changed == 0 {
		t.Error("fix mends nothing")
	}
}
