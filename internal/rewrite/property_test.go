package rewrite_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/rewrite"
)

// TestMain gives rapid a fixed seed, which -rapid.seed overrides.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "6", "rapid.checks": "300", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// field is a key with a scalar as it is rightly written, with fields, or with items that have fields.
type field struct {
	key, scalar string
	fields      []field
	items       [][]field
}

func scalar(key, value string) field { return field{key: key, scalar: value} }

func mapping(key string, fields ...field) field { return field{key: key, fields: fields} }

func arguments(key string, old bool, pairs ...string) field {
	args := field{key: key}
	for pair := range slices.Chunk(pairs, 2) {
		if old {
			args.fields = append(args.fields, scalar(pair[0], pair[1]))
		} else {
			args.items = append(args.items, []field{scalar("name", pair[0]), scalar("value", pair[1])})
		}
	}
	return args
}

// documents gives the same valid settings in v1beta3 or in v1beta4.
func documents(old bool) [][]field {
	version := scalar("apiVersion", map[bool]string{true: "kubeadm.k8s.io/v1beta3", false: "kubeadm.k8s.io/v1beta4"}[old])
	apiServer := mapping("apiServer", arguments("extraArgs", old, "profiling", `"false"`, "request-timeout", "1m", "v", `"2"`))
	init := []field{
		version, scalar("kind", "InitConfiguration"), mapping("localAPIEndpoint", scalar("bindPort", "6443")),
		mapping("nodeRegistration", scalar("name", `"101"`), arguments("kubeletExtraArgs", old, "node-labels", `"a=b,c=d"`)),
	}
	if old {
		apiServer.fields = append(apiServer.fields, scalar("timeoutForControlPlane", "7m"))
	} else {
		init = append(init, mapping("timeouts", scalar("controlPlaneComponentHealthCheck", "7m")))
	}
	return [][]field{init, {
		version, scalar("kind", "ClusterConfiguration"), scalar("clusterName", `"1.10"`), apiServer,
		mapping("scheduler", arguments("extraArgs", old, "leader-elect", `"true"`)),
	}, {
		scalar("apiVersion", "kubelet.config.k8s.io/v1beta1"), scalar("kind", "KubeletConfiguration"),
		scalar("maxPods", "100"), scalar("rotateCertificates", "true"), mapping("systemReserved", scalar("cpu", `"1"`)),
	}}
}

// writer prints documents in a random layout, twice: rightly, and with slips that have one right answer.
type writer struct {
	*rapid.T
	right, slipped strings.Builder
	step           int
	comments       int
}

func (w *writer) oneIn(n int) bool { return rapid.IntRange(1, n).Draw(w.T, "chance") == n }

func (w *writer) both(text string) { w.either(text, text) }

func (w *writer) either(right, slipped string) {
	if right != slipped && !w.oneIn(3) {
		slipped = right
	}
	w.right.WriteString(right)
	w.slipped.WriteString(slipped)
}

func (w *writer) comment() string {
	w.comments++
	return fmt.Sprintf("# é: 'note %d", w.comments)
}

func (w *writer) endLine() {
	if w.oneIn(4) {
		w.both("  " + w.comment())
	}
	w.both("\n")
}

func (w *writer) key(f field) {
	slipped := f.key
	if slices.Contains([]string{"apiServer", "extraArgs", "clusterName", "bindPort", "maxPods", "nodeRegistration"}, f.key) {
		slipped = strings.ToLower(f.key)
	}
	w.either(f.key+":", slipped+":")
}

func (w *writer) value(f field) {
	switch bare := strings.Trim(f.scalar, `"`); {
	case !regexp.MustCompile(`^([\d.]+|true|false)$`).MatchString(bare):
		w.both(f.scalar)
	case bare == f.scalar:
		w.either(bare, `'`+bare+`'`)
	default:
		w.either(f.scalar, bare)
	}
}

func (w *writer) block(fields []field, firstIndent string, width int) {
	for i, f := range rapid.Permutation(fields).Draw(w.T, "order") {
		indent := strings.Repeat(" ", width)
		if i == 0 {
			indent = firstIndent
		} else if w.oneIn(5) {
			w.both("\n" + indent + w.comment() + "\n")
		}
		w.both(indent)
		w.key(f)
		if f.scalar != "" || w.oneIn(4) {
			w.both(" ")
			w.flow(f)
			w.endLine()
			continue
		}
		w.endLine()
		w.block(f.fields, strings.Repeat(" ", width+w.step), width+w.step)
		for _, item := range f.items {
			w.block(item, strings.Repeat(" ", width)+"- ", width+2)
		}
	}
}

func (w *writer) flow(f field) {
	switch {
	case f.scalar != "":
		w.value(f)
	case f.items != nil:
		w.both("[")
		for _, item := range f.items {
			w.flow(field{fields: item})
			w.both(", ")
		}
		w.both("]")
	default:
		w.both("{")
		for i, inner := range f.fields {
			if i > 0 {
				if w.both(", "); w.oneIn(4) {
					w.both(w.comment() + "\n                ")
				}
			}
			w.key(inner)
			w.both(" ")
			w.flow(inner)
		}
		w.both("}")
	}
}

func write(t *rapid.T, old bool) (right, slipped string) {
	w := &writer{T: t, step: rapid.IntRange(1, 4).Draw(t, "step")}
	header := w.comment() + "\n"
	w.either(header, header+"---\n")
	for i, document := range rapid.Permutation(documents(old)).Draw(t, "documents") {
		if i > 0 {
			w.both("---\n")
		}
		w.block(document, "", 0)
	}
	save := savedForms[rapid.SampledFrom([]string{"LF", "CRLF", "byte-order mark", "no last newline"}).Draw(t, "form")]
	return save(w.right.String()), save(w.slipped.String())
}

func errorsOf(text string) int {
	return finding.Count(linter.Text("a.yaml", []byte(text)).Findings, finding.Error)
}

func TestFixUndoesSlipsAndChangesNothingElse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		right, slipped := write(t, rapid.Bool().Draw(t, "old"))
		if errorsOf(right) > 0 {
			t.Fatalf("the right text has errors: %v", linter.Text("a.yaml", []byte(right)).Findings)
		}
		for _, text := range []string{slipped, right} {
			if got, err := fix(text); err != nil || got != right {
				t.Fatalf("%v\n%s", err, cmp.Diff(right, got))
			}
		}
	})
}

// settings reads a file with the library that kubeadm uses.
func settings(t *rapid.T, text string) map[any]any {
	byKind := map[any]any{}
	for _, document := range regexp.MustCompile(`(?m)^---`).Split(text, -1) {
		var value map[string]any
		if err := yaml.UnmarshalStrict([]byte(document), &value); err != nil {
			t.Fatal(err, document)
		}
		byKind[value["kind"]] = value
	}
	return byKind
}

func commentsOf(text string) []string {
	return slices.Sorted(slices.Values(regexp.MustCompile(`# é[^\r\n]*`).FindAllString(text, -1)))
}

func TestMigrateKeepsSettingsAndCommentsInAnyLayout(t *testing.T) {
	byName := cmp.Transformer("byName", func(args []any) map[any]any {
		values := map[any]any{}
		for _, arg := range args {
			values[arg.(map[string]any)["name"]] = arg
		}
		return values
	})
	rapid.Check(t, func(t *rapid.T) {
		old, _ := write(t, true)
		want, _ := write(t, false)
		got, err := migrate(old)
		if err != nil {
			t.Fatal(err, "\n", old)
		}
		if diff := cmp.Diff(settings(t, want), settings(t, got), byName) + cmp.Diff(commentsOf(old), commentsOf(got)); diff != "" {
			t.Fatalf("%s\n%s", diff, got)
		}
		if strings.Contains(old, "\r") && strings.Count(got, "\r\n") != strings.Count(got, "\n") {
			t.Fatalf("mixed line ends: %q", got)
		}
	})
}

// holdsForAnyText checks what must be true however broken the input is.
func holdsForAnyText(fatalf func(string, ...any), text string) {
	for name, run := range map[string]rewriter{"fix": fix, "migrate": migrate} {
		got, err := run(text)
		if again, _ := run(got); again != got || err != nil && got != text {
			fatalf("%s: %v\n%q\nbecame\n%q\nand then\n%q", name, err, text, got, again)
		}
		if name == "fix" && errorsOf(got) > errorsOf(text) {
			fatalf("fix adds an error to %q", text)
		}
		if _, err := rewrite.Diff(rewrite.Input{Name: "a.yaml", Content: []byte(text)}, []byte(got)); err != nil {
			fatalf("%s: %v", name, err)
		}
	}
}

func TestRewritesAreSafeOnDamagedFiles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, text := write(t, rapid.Bool().Draw(t, "old"))
		lines := strings.SplitAfter(text, "\n")
		for range rapid.IntRange(1, 3).Draw(t, "damages") {
			i := rapid.IntRange(0, len(lines)-1).Draw(t, "line")
			lines[i] = rapid.SampledFrom([]string{
				"", lines[i] + lines[i], " " + lines[i], strings.ToLower(lines[i]), "---\n" + lines[i],
				strings.Replace(lines[i], ": ", ": -", 1), strings.Replace(lines[i], ": ", ": &a ", 1), strings.Replace(lines[i], ": ", ": *a #", 1),
			}).Draw(t, "damage")
		}
		holdsForAnyText(t.Fatalf, strings.Join(lines, ""))
	})
}

func FuzzRewrites(f *testing.F) {
	for _, name := range []string{"fix", "migrate"} {
		for _, text := range readCases(f, name) {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) { holdsForAnyText(t.Fatalf, text) })
}
