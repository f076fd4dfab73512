package cli_test

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"sigs.k8s.io/yaml"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

func readJSON(t *testing.T, text []byte) any {
	t.Helper()
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// compile also holds the schema to its own draft.
func compile(t *testing.T, text string) *jsonschema.Schema {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource("schema.json", readJSON(t, []byte(text))); err != nil {
		t.Fatal(err)
	}
	schema, err := compiler.Compile("schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func TestSARIFHoldsToItsSchema(t *testing.T) {
	schema := compile(t, harness.Read(t, "testdata/sarif-2.1.0-rtm.5.json"))
	dir := t.TempDir()
	for _, r := range lint.Rules() {
		harness.Write(t, filepath.Join(dir, "bad", r.ID+".yaml"), r.Bad)
	}
	odd := harness.Write(t, filepath.Join(dir, "a:b #%é.yaml"), rule.Kubelet+"maxPods: '[x](y) {0}'\n")
	harness.Write(t, filepath.Join(dir, "clean.yaml"), rule.Kubelet)
	for _, c := range []struct {
		path   string
		status int
		has    string
	}{
		{"bad", 1, `"ruleId": "unknown-field"`},
		{"clean.yaml", 0, `"results": []`},
		{"missing.yaml", 2, `"executionSuccessful": false`},
		{filepath.Base(odd), 1, `"uri": "./a:b%20%23%25%C3%A9.yaml"`},
		{odd, 1, `"uri": "file:///`},
		{odd, 1, `'[x\\](y) {{0}}'`},
	} {
		outcome := run(t, dir, "--kubernetes-version", "1.34", "--format", "sarif", c.path)
		if err := schema.Validate(readJSON(t, []byte(outcome.Stdout))); err != nil {
			t.Errorf("%s: %v", c.path, err)
		}
		if outcome.Status != c.status || !strings.Contains(outcome.Stdout, c.has) {
			t.Errorf("%s: want status %d and %s, got %+v", c.path, c.status, c.has, outcome)
		}
	}
}

// releaseSchemas compiles the output of `schema` once for each release.
func releaseSchemas(t *testing.T) func(version string) *jsonschema.Schema {
	compiled := map[string]*jsonschema.Schema{}
	return func(version string) *jsonschema.Schema {
		release := harness.Release(version)
		if compiled[release.String()] == nil {
			compiled[release.String()] = compile(t, run(t, "", "schema", "--kubernetes-version", version).Stdout)
		}
		return compiled[release.String()]
	}
}

func readYAML(t *testing.T, text string) any {
	t.Helper()
	converted, err := yaml.YAMLToJSON([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return readJSON(t, converted)
}

func TestSchemaAcceptsCleanFilesAndRefusesAnUnknownField(t *testing.T) {
	schemaOf := releaseSchemas(t)
	documents := 0
	for _, file := range harness.CorpusFiles(t) {
		if file.Expect != "clean" {
			continue
		}
		for _, part := range input.Parse(file.Path, []byte(harness.Read(t, file.Path)), "").Parts {
			documents++
			value := readYAML(t, part.Text)
			if err := schemaOf(file.Version).Validate(value); err != nil {
				t.Errorf("%s: %v", file.Name, err)
			}
			if fields, ok := value.(map[string]any); ok && part.Kind != "" {
				if fields["noSuchField"] = true; schemaOf(file.Version).Validate(value) == nil {
					t.Errorf("%s: the %s may have an unknown field", file.Name, part.Kind)
				}
			}
		}
	}
	t.Logf("%d documents", documents)
}

func TestSchemaFollowsTheRelease(t *testing.T) {
	schemaOf := releaseSchemas(t)
	const old = "apiVersion: kubeadm.k8s.io/v1beta3\nkind: ClusterConfiguration\n"
	for text, accepting := range map[string][]string{
		old + "scheduler: {extraArgs: {v: '2'}}":                         {"1.30", "1.34"},
		rule.Cluster + "scheduler: {extraArgs: [{name: v, value: '2'}]}": {"1.34", "1.37"},
		rule.Kubelet + "crashLoopBackOff: {}":                            {"1.34", "1.37"},
		rule.Kubelet + "syncFrequency: 1m0.5s\nsystemReserved:":          {"1.30", "1.34", "1.37"},
		rule.Cluster + "scheduler: {extraArgs: {v: '2'}}":                nil,
		rule.Cluster + "scheduler: {extraArgs: [{name: v, value: 2}]}":   nil,
		rule.Cluster + "etcd: {local: {datadir: /a}}":                    nil,
		rule.Kubelet + "syncFrequency: 1d":                               nil,
		rule.Kubelet + "featureGates: {AllAlpha: 'true'}":                nil,
		"apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfig":        nil,
		"kind: ClusterConfiguration":                                     nil,
	} {
		for _, version := range []string{"1.30", "1.34", "1.37"} {
			if err := schemaOf(version).Validate(readYAML(t, text)); (err == nil) != slices.Contains(accepting, version) {
				t.Errorf("%s: %q gives %v", version, text, err)
			}
		}
	}
}
