package files_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness/mutate"
)

// Deeper than this lie only the parts of a pod whose values are not checked, in their thousands.
const deepestPatch = 6

// patchCases returns each base as it is mutated, and the same changes as JSON patches and with directives.
func patchCases(t *testing.T, release catalog.Release) []testCase {
	t.Helper()
	var cases []testCase
	for _, b := range basesOf(t, release, "patch") {
		add := func(name, change, text string) {
			cases = append(cases, testCase{reader: "patch", name: name + ".yaml", change: name + ": " + change, text: text, intact: change == ""})
		}
		add(b.subject, "", b.text)
		target, _, _ := strings.Cut(b.subject, "+")
		for i, m := range mutate.Fields(t, b.text, b.Type, release, shallow(mutate.EdgeValues), shallow(mutate.WrongTypes), shallow(tellingValues(release)), shallow(directives)) {
			add(b.subject, m.String(), m.Text)
			operation := map[string]any{"op": []string{"add", "replace"}[i%2], "path": "/" + strings.NewReplacer(".", "/", "[]", "/0").Replace(m.Path), "value": m.Value}
			if m.Value == mutate.Removed {
				operation = map[string]any{"op": "remove", "path": operation["path"]}
			}
			if b.subject == target && i%3 == 0 {
				add(target+"+json", fmt.Sprint(operation), asYAML(t, []any{operation}))
			}
		}
		cases = append(cases, b.rewritings()...)
	}
	for _, text := range oddOperations {
		cases = append(cases, testCase{reader: "patch", name: "kube-scheduler+json.yaml", change: text, text: text})
	}
	return cases
}

func shallow(values mutate.Values) mutate.Values {
	return func(path string, t catalog.Type) []any {
		if strings.Count(strings.TrimPrefix(path, "spec.template."), ".") >= deepestPatch || strings.HasPrefix(path, "status.") ||
			containsAny(path, "ephemeralContainers[]", "initContainers[].", "managedFields[]", "affinity.") {
			return nil
		}
		return values(path, t)
	}
}

func directives(_ string, t catalog.Type) []any {
	if !t.IsStruct() && !t.IsMap() {
		return nil
	}
	return []any{map[string]any{"$patch": "delete"}, map[string]any{"$patch": "replace"}, map[string]any{"$patch": "merge"}}
}

var oddOperations = []string{
	"{op: add, path: /metadata/labels/a, value: b}", "[text]", "[null]", "[]", "[{path: /metadata/labels/a, value: b}]",
	"[{op: Add, path: /metadata/labels/a, value: b}]", "[{op: add, value: b}]", "[{op: add, path: '', value: {}}]",
	"[{op: add, path: /metadata/labels/example.com/a, value: b}]", "[{op: add, path: /metadata/labels/example.com~1a, value: b}]",
	"[{op: add, path: /metadata/annotations, value: {}}, {op: add, path: /metadata/annotations/a, value: b}]",
	"[{op: add, path: /spec/containers/0/command/-, value: --v=2}]", "[{op: replace, path: /spec/containers/0/command/-, value: --v=2}]",
	"[{op: add, path: /spec/containers/-/command/-, value: --v=2}]", "[{op: add, path: /spec/containers/-1/command/1, value: --v=2}]",
	"[{op: add, path: /spec/containers/kube-scheduler/image, value: a}]", "[{op: replace, path: /spec/containers/1/image, value: a}]",
	"[{op: add, path: /spec/containers/1, value: {name: a, image: a}}]", "[{op: add, path: /spec/containers/2, value: {name: a, image: a}}]",
	"[{op: remove, path: /spec/containers/0/command/2}]", "[{op: remove, path: /spec/containers/0}]",
	"[{op: copy, from: /spec/containers/0/livenessProbe, path: /spec/containers/0/startupProbe}]",
	"[{op: copy, from: /spec/containers/0, path: /spec/containers/-}]", "[{op: move, path: /metadata/annotations}]",
	"[{op: move, from: /metadata/labels, path: /metadata/annotations}]", "[{op: move, from: /metadata/labels, path: /spec/hostname}]",
	"[{op: test, path: /kind, value: Pod}]", "[{op: test, path: /kind}]", "[{op: replace, path: /kind, value: Service}]",
}

// checkedFields are those of a pod whose values the linter judges, in the words of a refusal.
// The kubelet's values have a differential test of their own.
var checkedFields = regexp.MustCompile(`invalid: \[?(spec\.template\.)?(metadata\.(labels|annotations|name)|spec\.(replicas|dnsPolicy|restartPolicy|nodeSelector|tolerations|` +
	`volumes\[\d+\]\.(name|hostPath)|containers(:|\[\d+\]\.(name|image|resources\.(requests|limits)|volumeMounts\[\d+\]\.(name|mountPath)))))`)

// comparePatch is compare for a patch. The refusal may be kubeadm's, or that of the result's reader.
func (n *tally) comparePatch(t *testing.T, c testCase, release catalog.Release, refusal string) {
	t.Helper()
	findings := c.lint(t, release)
	var forMiss *harness.Excuse
	switch {
	case strings.Contains(refusal, " is invalid: ") && !checkedFields.MatchString(refusal):
		forMiss = &uncheckedField
	case len(findings) > 0:
		// A warning says that the kubeadm configuration or another patch decides, and here there is neither.
		forMiss = &warned
	case indexesOpenList(c) || strings.Contains(refusal, `.$patch"`):
		// A directive inside a new item does nothing, and only the oracle minds.
		forMiss = &openList
	}
	n.compare(t, c, findings, refusal, forMiss, func(f finding.Finding) bool {
		// The pod is valid and its program cannot start, or the kubelet checks the value only as it starts.
		return slices.Contains([]string{"patched-command", "unknown-flag", "duplicate-key", "dropped-text", "unknown-field"}, f.Rule) ||
			strings.Contains(f.Message, "a static pod cannot use") || strings.HasPrefix(c.name, input.KubeletTarget) && !strings.HasPrefix(f.Rule, "patch") && f.Rule != "wrong-type" ||
			// A directive that kubeadm does not follow leaves an empty item, or drops its mapping.
			strings.Contains(c.text, "$patch") && f.Rule == "patch-form"
	})
}

// indexesOpenList reports whether a JSON patch counts into a list that the kubeadm configuration fills.
func indexesOpenList(c testCase) bool {
	return strings.Contains(c.name, "+json") && (containsAny(c.text, "/volumes/0", "/volumeMounts/0") || strings.HasPrefix(c.name, input.KubeletTarget) && strings.Contains(c.text, "/0"))
}

func TestKubeadmAndTheAPIServerAgreeOnPatches(t *testing.T) {
	plane := harness.NewControlPlane(t, harness.Reference, "kube-apiserver")
	if !harness.Isolate(t) {
		return
	}
	// The kubelet's admission of a static pod is validation alone.
	plane.Prepare(t, kubeadmConfig(plane.Version)+"apiServer:\n  extraArgs:\n  - {name: disable-admission-plugins, value: 'ServiceAccount,Priority,RuntimeClass'}\n")
	plane.StartAPIServer(t)
	api, release := harness.Connect(t, harness.SuperAdminConf), harness.Release(plane.Version)
	cases := slices.DeleteFunc(patchCases(t, release), func(c testCase) bool {
		return strings.HasPrefix(c.name, input.KubeletTarget) || strings.Contains(c.change, "namespace")
	})
	var n tally
	for _, c := range bySort(t, some(cases, 3000), release, 16) {
		result, refusal := applyPatches(t, plane, filepath.Dir(c.path(t, t.TempDir())), c.name)
		if refusal == "" {
			resource := "/api/v1/namespaces/kube-system/pods"
			if strings.HasPrefix(c.name, input.CoreDNSTarget) {
				resource = "/apis/apps/v1/namespaces/kube-system/deployments"
			}
			if err := api.Try("POST", resource+"?dryRun=All", result, nil); err != nil {
				refusal = err.Error()
			}
		}
		n.comparePatch(t, c, release, refusal)
	}
	n.Finish(t)
}

// applyPatches runs the phase of kubeadm that makes the target which a name begins with, and returns the result or the refusal.
func applyPatches(t *testing.T, plane *harness.ControlPlane, dir, name string) (result map[string]any, refusal string) {
	t.Helper()
	file := kubeadmConfig(plane.Version) + "---\n" + rule.Init + "patches: {directory: " + dir + "}\n"
	component, phase := "kube-scheduler", []string{"control-plane", "scheduler"}
	switch {
	case strings.HasPrefix(name, input.CoreDNSTarget):
		component, phase = "", []string{"addon", "coredns", "--print-manifest"}
	case strings.HasPrefix(name, "kube-apiserver"):
		component, phase = "kube-apiserver", []string{"control-plane", "apiserver"}
	}
	outcome := plane.Kubeadm(t, file, append([]string{"init", "phase"}, phase...)...)
	if outcome.Status != 0 {
		return nil, outcome.Stderr
	}
	text := ""
	if component != "" {
		text = harness.Read(t, "/etc/kubernetes/manifests/"+component+".yaml")
	} else if documents := strings.Split("\n"+outcome.Stdout, "\n---"); len(documents) > 1 {
		text = documents[1]
	}
	if err := yaml.Unmarshal([]byte(text), &result); err != nil {
		t.Fatal(err)
	}
	return result, ""
}

func TestKubeadmAppliesTheNamesThatTheLinterPasses(t *testing.T) {
	plane := harness.NewControlPlane(t, harness.Reference)
	if !harness.Isolate(t) {
		return
	}
	linter, err := lint.New(lint.Options{KubernetesVersion: plane.Version, As: input.AsPatchDirectory})
	if err != nil {
		t.Fatal(err)
	}
	for name := range strings.FieldsSeq(`kube-scheduler.yaml kube-scheduler.json kube-scheduler0+merge.yaml kube-scheduler-b+strategic.json
		kube-scheduler.yml kube-scheduler kube-scheduler.YAML kube-scheduler+.yaml kube-scheduler+smp.yaml kube-scheduler+json.yaml
		kube-scheduler+mergeable.yaml kube-scheduler.a+json.yaml kube-schedulerjson.yaml Kube-scheduler.yaml 0-kube-scheduler.yaml scheduler+merge.yaml labels.yaml`) {
		path := harness.Write(t, filepath.Join(t.TempDir(), name), "metadata:\n  labels: {team: platform}\n")
		result, _ := applyPatches(t, plane, filepath.Dir(path), "kube-scheduler")
		linted := linter.Text(path, []byte(harness.Read(t, path)))
		if applied := strings.Contains(fmt.Sprint(result), "team:platform"); applied != (len(linted.Findings) == 0) {
			t.Errorf("%s: kubeadm applies it: %t; findings: %v", name, applied, linted.Findings)
		}
	}
}
