package components

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/report"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness/mutate"
)

// variant is one file to judge.
type variant struct {
	name, text string
	// byKubeadm tells that kubeadm reads the file and writes the component's. as is the linter's --as.
	byKubeadm bool
	as        string
}

// verdict is what a real program made of a variant.
type verdict struct {
	// refusal is the line on which it gave up or passed over a setting, and "" if it started with them all.
	refusal string
}

var (
	// dependsOnNode matches refusals that another machine, or one with the named files, would not share.
	dependsOnNode = regexp.MustCompile(`no such file or directory|is a directory|read-only file system|cgroup ?v[12]|online-cpus|cannot assign requested address|` +
		`does not exist|doesn't exist"$|did not exist|but capacity of|not found in the host's|lookup \S+ on|no configuration has been provided|` +
		`failed to find any PEM|missing content for CA|failed to take|not enough cpus|unexpected end of JSON|assigned IDs length|has some missing paths|not a directory|was empty|valid RSA or ECDSA|DeadlineExceeded`)

	// beyondReach matches errors that a start in these namespaces cannot confirm: it has no cgroups to write, no IPVS, no pods and no API server.
	beyondReach = regexp.MustCompile(`needs (kube|system)Reserved,|root cgroup|effect field is missing|given twice with|name of a node|` +
		`kubeadm (waits|looks) for|static pods|The choices are rr,|use rr,|needs tls(Cert|PrivateKey)File|ignores resolvConf|` +
		`cgroupDriver|cgroup-driver|requests cannot be written|does not create its Node|too low for pods`)
)

// What a variant may be excused for.
var (
	byNode     = harness.Excuse{Why: "the refusal depends on the node", Percent: 8}
	outOfReach = harness.Excuse{Why: "no start in namespaces can confirm the error", Percent: 3}
	otherCause = harness.Excuse{Why: "the refusal names neither the setting nor its value", Percent: 10}
)

// compare expects an error from the linter for just those variants that the program refuses, and for the same cause.
func compare(t *testing.T, version string, variants []variant, run func(*testing.T, variant) verdict) {
	t.Helper()
	var tally harness.Tally
	for _, v := range variants {
		linter, err := lint.New(lint.Options{KubernetesVersion: version, As: v.as})
		if err != nil {
			t.Fatal(err)
		}
		errors := slices.DeleteFunc(linter.Text("variant.yaml", []byte(v.text)).Findings, func(f finding.Finding) bool { return f.Severity != finding.Error })
		agrees := func(got verdict) bool {
			return len(errors) == 0 && got.refusal == "" || slices.ContainsFunc(errors, func(f finding.Finding) bool { return sameCause(f, got.refusal) })
		}
		got := run(t, v)
		if !agrees(got) {
			// The programs' goroutines race: on a busy machine one may fail too late to be seen, or crash for no reason in the file.
			got = run(t, v)
		}
		switch lines := report.Lines(errors); {
		case agrees(got):
			tally.Agree(got.refusal != "")
		case dependsOnNode.MatchString(got.refusal):
			tally.Excuse(byNode, "%s: %s", v.name, got.refusal)
		case len(errors) == 0:
			t.Errorf("missed refusal: %s\n\t%s", v.name, got.refusal)
		case got.refusal != "":
			tally.Excuse(otherCause, "%s: we say %s, and it says %s", v.name, lines[0], got.refusal)
		case !slices.ContainsFunc(lines, func(line string) bool { return !beyondReach.MatchString(line) }):
			tally.Excuse(outOfReach, "%s: %s", v.name, lines[0])
		default:
			t.Errorf("false error: %s\n\t%s", v.name, strings.Join(lines, "\n\t"))
		}
	}
	tally.Finish(t)
}

// firstLine returns the first line of a log that matches, or "".
func firstLine(log string, pattern *regexp.Regexp) string {
	for line := range strings.Lines(log) {
		if pattern.MatchString(line) {
			return line[:min(len(line), 600)]
		}
	}
	return ""
}

var fatal = regexp.MustCompile(`^panic|^fatal error|^F\d{4}|^Error|^error|command failed|Failed to listen|Failed to start (ContainerManager|cAdvisor)|Error running ProxyServer`)

// lastWords returns why a program ended.
func lastWords(log string) string {
	if line := firstLine(log, fatal); line != "" {
		return line
	}
	return "ended after: " + log[strings.LastIndexByte(strings.TrimSpace(log), '\n')+1:]
}

// edgeValues keeps the generator's paths inside the scratch directory.
func edgeValues(path string, t catalog.Type) []any {
	values := mutate.EdgeValues(path, t)
	for i, value := range values {
		if value == "/some/path" {
			values[i] = workDir + "/path"
		}
	}
	// The base sets next to nothing, so there is nothing to remove.
	return slices.DeleteFunc(values, func(value any) bool { return value == mutate.Removed })
}

// combinations reads a list of settings, each of them a mapping.
func combinations(t *testing.T, name string) []map[string]any {
	t.Helper()
	var all []map[string]any
	if err := yaml.Unmarshal([]byte(harness.Read(t, harness.Root()+"/tests/components/testdata/"+name)), &all); err != nil {
		t.Fatal(err)
	}
	return all
}

// document returns the base with the settings in place of its own.
func document(t *testing.T, base string, settings map[string]any) string {
	t.Helper()
	var tree map[string]any
	if err := yaml.Unmarshal([]byte(base), &tree); err != nil {
		t.Fatal(err)
	}
	maps.Copy(tree, settings)
	text, err := yaml.Marshal(tree)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func describe(settings map[string]any) string { return strings.TrimPrefix(fmt.Sprint(settings), "map") }
