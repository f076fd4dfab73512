package yamldoc_test

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	yamlv2 "go.yaml.in/yaml/v2"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var scalars = []string{
	"", "~", "null", "Null", "NULL", "nULL", "y", "Yes", "yEs", "ON", "off", "n", "True", "tRUE", "0", "-0", "+1", "0644", "089", "0o644", "0x1F", "0b101", "-0b1",
	"1_000", "1_", "_1", "1.0", "1.", ".5", "1e3", "1E-2", "1e", "1.2.3", "1:30", ".inf", "-.Inf", ".nan", "9223372036854775808", "18446744073709551616", "1e999",
	"2030-01-02", "2030-01-02T03:04:05Z", "=", "<<", "a b", "a: b", "a #b", "'y'", `"1"`, `"\x41"`, `"\/"`, "!!str 1", "!!int '1'", "!!int a", "!!float 1", "!!bool yes",
	"!!null ''", "!!binary aGk=", "!!binary '?'", "!custom 1", "! 1", "&a 1", "*a", "&m {k: v}", "*m", "[]", "{}", "[1, n]", "{1: a, '1': b}", "{{ x }}", "|\n    text", ">-\n    a\n    b",
}

func TestValuesAreThoseOfTheRealReader(t *testing.T) {
	for _, scalar := range scalars {
		agree(t, "k: "+scalar+"\n")
		agree(t, scalar+": v\n")
	}
	rapid.Check(t, func(t *rapid.T) {
		var text strings.Builder
		for range rapid.IntRange(1, 6).Draw(t, "lines") {
			text.WriteString(rapid.SampledFrom([]string{"", "", "", "  ", "  ", "- ", "  - ", "\t", "# "}).Draw(t, "indent"))
			text.WriteString(rapid.SampledFrom([]string{"a: ", "b: ", "c: ", "k: ", "<<: ", "on: ", "1: ", ""}).Draw(t, "key"))
			text.WriteString(rapid.SampledFrom(scalars).Draw(t, "value"))
			text.WriteString(rapid.SampledFrom([]string{"\n", "\n", "\r\n", " # note\n", "\t\n"}).Draw(t, "end"))
		}
		agree(t, text.String())
	})
}

func FuzzValuesAreThoseOfTheRealReader(f *testing.F) {
	for _, scalar := range scalars {
		f.Add("a: &m {k: v}\nb:\n  <<: *m # note\n  c:\n  - " + scalar + "\n")
	}
	f.Fuzz(func(t *testing.T, text string) { agree(t, text) })
}

// agree expects the verdict and the value of sigs.k8s.io/yaml, and a place inside the text for every node and problem.
func agree(t rapid.TB, text string) {
	t.Helper()
	source, refusal := yamldoc.NewSource([]byte(text))
	if refusal != nil || source.UTF16 {
		return
	}
	document := source.Whole()
	inside := func(pos yamldoc.Position) {
		if pos.Line < 1 || pos.Line > len(source.Lines())+1 || pos.Column < 1 {
			t.Fatalf("%q: position %v is outside the text", text, pos)
		}
	}
	refused := false
	for _, problem := range document.Problems {
		inside(problem.Pos)
		switch problem.Kind {
		case yamldoc.TooDeep, yamldoc.TooManyValues, yamldoc.TooManyAliases, yamldoc.DuplicateKey, yamldoc.Dropped:
			// We refuse more here: our limits, keys that become equal only in JSON, and text that the reader drops.
			return
		default:
			refused = true
		}
	}
	theirs, err := yaml.YAMLToJSONStrict([]byte(text))
	if refused != (err != nil) && (!refused || !dropsText(text)) {
		t.Fatalf("%q: our problems are %+v, and the real reader says %v", text, document.Problems, err)
	}
	if refused {
		return
	}
	for n := range document.Root.All() {
		inside(n.Pos)
	}
	ours, _ := json.Marshal(document.Root.Value())
	var got, want any
	if err := errors.Join(json.Unmarshal(ours, &got), json.Unmarshal(theirs, &want)); err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%q (-real +ours):\n%s", text, diff)
	}
}

// dropsText reports whether the real reader takes the start of the text for the whole document.
func dropsText(text string) bool {
	decoder := yamlv2.NewDecoder(strings.NewReader(text))
	return decoder.Decode(new(any)) == nil && !errors.Is(decoder.Decode(new(any)), io.EOF)
}

func TestSplitCutsWhereKubeadmDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(rapid.SampledFrom([]string{"---\n", "--- \n", "--- # note\n", "---#\n", "--- a\n", "----\n", " ---\n", "\n", "# note\n", "a: b\n", "...\n"}), 0, 8)
		text := strings.Join(lines.Draw(t, "lines"), "")
		source, _ := yamldoc.NewSource([]byte(text))
		var got []string
		refused := false
		for _, document := range source.Split() {
			got = append(got, document.Text)
			refused = refused || slices.ContainsFunc(document.Problems, func(p yamldoc.Problem) bool { return p.Kind == yamldoc.BadSeparator })
			if first, _, _ := strings.Cut(document.Text, "\n"); first != source.Line(document.FirstLine) {
				t.Fatalf("%q: line %d does not begin %q", text, document.FirstLine, document.Text)
			}
		}

		var want []string
		reader := utilyaml.NewYAMLReader(bufio.NewReader(strings.NewReader(text)))
		chunk, err := reader.Read()
		for ; err == nil; chunk, err = reader.Read() {
			want = append(want, string(chunk))
		}
		if refused == errors.Is(err, io.EOF) || !refused && !slices.Equal(got, want) {
			t.Fatalf("%q: got %q (refused: %t), want %q (%v)", text, got, refused, want, err)
		}
	})
}
