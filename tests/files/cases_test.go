package files_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"sigs.k8s.io/yaml"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness/mutate"
)

// testCase is one text, for the linter and for its real reader.
type testCase struct {
	reader, change, text string
	// name is the file's name, which only a patch needs.
	name string
	// plugin is set if the text is an admission plugin's own file.
	plugin string
	// intact tells that the text is a base, which both have to accept.
	intact bool
}

// base is a valid file from testdata.
type base struct {
	reader, subject, text string
	catalog.Type
}

func basesOf(t *testing.T, release catalog.Release, readers ...string) []base {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/bases.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var bases []base
	for _, file := range archive.Files {
		words := append(strings.Fields(file.Name), "")
		if since := harness.Release(words[len(words)-2]); since > release || !slices.Contains(readers, words[0]) {
			continue
		}
		b := base{reader: words[0], subject: words[1], text: string(file.Data)}
		switch b.reader {
		case "args":
			b.Type = catalog.KindsNamed(b.subject + "Args")[0].Type
		case "patch":
			target, _, _ := strings.Cut(b.subject, "+")
			b.Type = patched.TypeOf(target)
		default:
			b.Type = model.NewView(input.Parse("", file.Data, ""), version.NewTarget(release, release)).Documents[0].Type
		}
		bases = append(bases, b)
	}
	return bases
}

// fileCases returns the bases of the components' files and their mutants.
func fileCases(t *testing.T, release catalog.Release, readers ...string) []testCase {
	t.Helper()
	var cases []testCase
	for _, b := range basesOf(t, release, readers...) {
		mutants := slices.Concat([]mutate.Mutant{{Text: b.text}}, fieldMutants(t, b, b.text, release), doubledItems(t, b.text))
		if harness.Full() {
			mutants = append(mutants, secondMutants(t, b, mutants, release)...)
		}
		for i, m := range mutants {
			cases = append(cases, b.cases(t, testCase{reader: b.reader, change: b.subject + ": " + m.String(), text: m.Text, intact: i == 0})...)
		}
		if b.reader != "args" {
			cases = append(cases, b.rewritings()...)
		}
	}
	return cases
}

// cases puts a text where its reader finds it.
func (b base) cases(t *testing.T, c testCase) []testCase {
	t.Helper()
	asJSON := func() string {
		text, err := yaml.YAMLToJSON([]byte(c.text))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	switch b.reader {
	case "args":
		c.reader, c.text = "scheduler", "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\n"+
			"clientConnection: {kubeconfig: /etc/kubernetes/scheduler.conf}\nprofiles:\n- pluginConfig:\n  - name: "+b.subject+"\n    args: "+asJSON()+"\n"
	case "plugin":
		c.reader = "admission"
		inline := c
		c.plugin, inline.text = b.subject, admissionFile(b.subject, "configuration: "+asJSON())
		return []testCase{c, inline}
	case "patch":
		c.name = b.subject + ".yaml"
	}
	return []testCase{c}
}

func admissionFile(plugin, source string) string {
	return "apiVersion: apiserver.config.k8s.io/v1\nkind: AdmissionConfiguration\nplugins:\n- name: " + plugin + "\n  " + source + "\n"
}

func fieldMutants(t *testing.T, b base, text string, release catalog.Release) []mutate.Mutant {
	t.Helper()
	return mutate.Fields(t, text, b.Type, release, mutate.EdgeValues, mutate.WrongTypes, tellingValues(release))
}

// secondMutants changes a second field of a few mutants, for the rules that look at two.
func secondMutants(t *testing.T, b base, mutants []mutate.Mutant, release catalog.Release) []mutate.Mutant {
	t.Helper()
	var all []mutate.Mutant
	for _, first := range every(mutants, 6) {
		for _, second := range every(fieldMutants(t, b, first.Text, release), 25) {
			second.Path = first.String() + " and " + second.Path
			all = append(all, second)
		}
	}
	return all
}

// every returns about n items, evenly spread.
func every[T any](items []T, n int) []T {
	var chosen []T
	for i := len(items) / n / 2; i < len(items); i += len(items)/n + 1 {
		chosen = append(chosen, items[i])
	}
	return chosen
}

// doubledItems repeats the first item of each list in turn.
func doubledItems(t *testing.T, text string) []mutate.Mutant {
	t.Helper()
	source, _ := yamldoc.NewSource([]byte(text))
	root := source.Whole().Root
	var mutants []mutate.Mutant
	for list := range root.All() {
		if items := list.Items(); len(items) > 0 {
			list.Children = append(slices.Clone(items), items[0])
			mutants = append(mutants, mutate.Mutant{Path: list.Path(), Value: "doubled", Text: asYAML(t, root.Value())})
			list.Children = items
		}
	}
	return mutants
}

func asYAML(t *testing.T, value any) string {
	t.Helper()
	text, err := yaml.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// rewritings change the text of a base, and not its values.
func (b base) rewritings() []testCase {
	lines := strings.SplitAfter(b.text, "\n")
	last := slices.IndexFunc(lines, func(line string) bool {
		return !strings.HasPrefix(line, "apiVersion") && !strings.HasPrefix(line, "kind")
	})
	head, body := strings.Join(lines[:last], ""), strings.Join(lines[last:], "")
	var cases []testCase
	for _, form := range [][2]string{
		{"a comment above ---", "# managed\n---\n" + b.text},
		{"a last ---", b.text + "---\n"},
		{"two documents", b.text + "---\n" + b.text},
		{"CRLF and a BOM", "\ufeff" + strings.ReplaceAll(b.text, "\n", "\r\n")},
		{"indented", "  " + strings.ReplaceAll(b.text, "\n", "\n  ")},
		{"every key twice", b.text + body},
		{"an unknown field", b.text + "noSuchField: 1\n"},
		{"a capital letter", head + strings.ToUpper(body[:1]) + body[1:]},
		{"no apiVersion", strings.Replace(b.text, "apiVersion:", "#", 1)},
		{"no kind", strings.Replace(b.text, "kind:", "#", 1)},
		{"no header", body},
		{"another version", strings.Replace(b.text, "/v1", "/v2", 1)},
		{"another group", strings.Replace(b.text, ".k8s.io/", ".example.com/", 1)},
		{"no bytes", ""},
		{"only a comment", "# nothing\n"},
	} {
		c := testCase{reader: b.reader, change: b.subject + ": " + form[0], text: form[1]}
		switch b.reader {
		case "plugin":
			c.reader, c.plugin = "admission", b.subject
		case "patch":
			c.name = b.subject + ".yaml"
		}
		cases = append(cases, c)
	}
	return cases
}
