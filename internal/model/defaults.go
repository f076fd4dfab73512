package model

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Value returns what holds at a dotted path after the reader's defaults, at the place of the text or of its parent.
// The defaults are those of an empty document: one that follows from another field is the caller's to work out.
func (d *Document) Value(path string) *yamldoc.Node {
	n := d.Get(path)
	if d == nil || n.Broken {
		return n
	}
	return withDefault(n, d.Type, path, d.Release)
}

func withDefault(n *yamldoc.Node, t catalog.Type, path string, r catalog.Release) *yamldoc.Node {
	if n.IsSet() && !n.IsZero() && !strings.HasPrefix(n.Text, "0") {
		return n
	}
	field, ok := t.FieldAt(path, r)
	if !ok || n.IsSet() && !standsForUnset(n, field) {
		return n
	}
	if text, ok := t.Default(path, r); ok {
		return fromJSON(n, text)
	}
	return zeroValue(n, field)
}

// standsForUnset reports whether the decoded value cannot be told from a missing one.
func standsForUnset(n *yamldoc.Node, field catalog.Field) bool {
	if duration, ok := n.Duration(); ok && field.Type == catalog.Duration {
		return duration == 0 && !field.Pointer
	}
	return n.IsZero() && n.IsScalar() && !field.Pointer
}

func zeroValue(n *yamldoc.Node, field catalog.Field) *yamldoc.Node {
	switch {
	case field.Pointer || n.IsSet():
	case field.Type == catalog.Bool:
		return n.Instead(yamldoc.Bool, "false")
	case field.Type == catalog.Duration:
		return n.Instead(yamldoc.String, "0s")
	case field.Type.IsInteger() || field.Type.IsFloat():
		return n.Instead(yamldoc.Int, "0")
	}
	return n
}

// fromJSON puts one of the catalog's defaults in the place of n.
func fromJSON(n *yamldoc.Node, text string) *yamldoc.Node {
	// Most defaults are plain text, which needs no decoder.
	if plain, ok := strings.CutPrefix(text, `"`); ok && !strings.Contains(plain, `\`) {
		return n.Instead(yamldoc.String, strings.TrimSuffix(plain, `"`))
	}
	var value any
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		panic("catalog: a default is not JSON: " + text)
	}
	return fill(n.Instead(yamldoc.Null, ""), value)
}

func fill(n *yamldoc.Node, value any) *yamldoc.Node {
	switch value := value.(type) {
	case bool:
		n.Kind, n.Text = yamldoc.Bool, strconv.FormatBool(value)
	case float64:
		n.Kind, n.Text = yamldoc.Float, strconv.FormatFloat(value, 'f', -1, 64)
	case string:
		n.Kind, n.Text = yamldoc.String, value
	case []any:
		n.Kind = yamldoc.List
		for _, item := range value {
			fill(n.Add("", yamldoc.Null, ""), item)
		}
	case map[string]any:
		n.Kind = yamldoc.Map
		for _, name := range slices.Sorted(maps.Keys(value)) {
			fill(n.Add(name, yamldoc.Null, ""), value[name])
		}
	}
	return n
}
