// Package mutate makes variants of a valid document, one changed field each, for differential tests.
package mutate

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/tests/harness"
)

// Mutant is a document with one change.
type Mutant struct {
	// Path is the changed place, with [] for a list's first item: "apiServer.extraArgs[].name".
	Path string
	// Value is what stands there now, or Removed.
	Value any
	Text  string
}

func (m Mutant) String() string { return fmt.Sprintf("%s=%#v", m.Path, m.Value) }

type removed struct{}

// Removed is the value that deletes a field.
var Removed any = removed{}

// Values chooses what to try at a place of a type.
type Values func(path string, t catalog.Type) []any

// Fields tries values at every place that the type has, set in the base document or not.
// It goes into the first item of each list, and into the first key of each map, or a key "example".
func Fields(tb testing.TB, base string, t catalog.Type, release catalog.Release, values ...Values) []Mutant {
	tb.Helper()
	var tree any
	if err := yaml.Unmarshal([]byte(base), &tree); err != nil {
		tb.Fatal(err)
	}
	var mutants []Mutant
	walk(tree, t, release, nil, func(steps []string, t catalog.Type) {
		path := strings.ReplaceAll(strings.Join(steps, "."), ".[]", "[]")
		for _, choose := range values {
			for _, value := range choose(path, t) {
				text, err := yaml.Marshal(with(tree, steps, value))
				if err != nil {
					tb.Fatal(err)
				}
				mutants = append(mutants, Mutant{path, value, string(text)})
			}
		}
	})
	return mutants
}

func walk(tree any, t catalog.Type, release catalog.Release, steps []string, visit func([]string, catalog.Type)) {
	if len(steps) > 0 {
		visit(steps, t)
	}
	steps = slices.Clip(steps)
	entries, _ := tree.(map[string]any)
	switch {
	case t.IsList():
		var first any
		if items, _ := tree.([]any); len(items) > 0 {
			first = items[0]
		}
		walk(first, t.Elem(), release, append(steps, "[]"), visit)
	case t.IsMap():
		key := ""
		for name := range entries {
			if key == "" || name < key {
				key = name
			}
		}
		if key == "" {
			key = "example"
		}
		walk(entries[key], t.Elem(), release, append(steps, key), visit)
	case t.IsStruct():
		for _, field := range t.Fields(release) {
			if len(steps) > 0 || field.Name != "kind" && field.Name != "apiVersion" {
				walk(entries[field.Name], field.Type, release, append(steps, field.Name), visit)
			}
		}
	}
}

// with returns a copy of the tree with one place changed.
func with(tree any, steps []string, value any) any {
	if len(steps) == 0 {
		return value
	}
	if steps[0] == "[]" {
		items, _ := tree.([]any)
		if len(items) == 0 {
			items = []any{nil}
		}
		if first := with(items[0], steps[1:], value); first != Removed {
			return append([]any{first}, items[1:]...)
		}
		return items[1:]
	}
	entries, _ := tree.(map[string]any)
	changed := map[string]any{steps[0]: with(entries[steps[0]], steps[1:], value)}
	for name, entry := range entries {
		if name != steps[0] {
			changed[name] = entry
		}
	}
	if changed[steps[0]] == Removed {
		delete(changed, steps[0])
	}
	return changed
}

// Sample returns n of the cases, the same ones on every run, or all of them in a full run.
func Sample[T any](cases []T, n int, seed uint64) []T {
	if harness.Full() || len(cases) <= n {
		return cases
	}
	cases = slices.Clone(cases)
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(cases), func(i, j int) { cases[i], cases[j] = cases[j], cases[i] })
	return cases[:n]
}
