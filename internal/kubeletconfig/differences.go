package kubeletconfig

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Difference is one field that is not as desired. A value is nil where the field is left out, and holds no secret.
type Difference struct {
	Path    string `json:"path"`
	Stored  any    `json:"stored"`
	Desired any    `json:"desired"`
}

// comparison finds the differences of two documents.
type comparison struct {
	maskers     [2]*secret.Masker
	differences []Difference
}

// compare lists the differences by path. Mappings are compared key by key, and lists as a whole.
func compare(stored, desired document) []Difference {
	c := comparison{[2]*secret.Masker{stored.masker(), desired.masker()}, []Difference{}}
	c.walk(stored.Root, desired.Root)
	slices.SortFunc(c.differences, func(a, b Difference) int { return cmp.Compare(a.Path, b.Path) })
	return c.differences
}

func (c *comparison) walk(stored, desired *yamldoc.Node) {
	opens := func(n *yamldoc.Node) bool { return n.Kind == yamldoc.Map || n.Kind == yamldoc.Absent }
	if !opens(stored) || !opens(desired) || len(stored.Children)+len(desired.Children) == 0 {
		if !reflect.DeepEqual(stored.Value(), desired.Value()) {
			c.differences = append(c.differences, Difference{finding.Printable(c.mask(stored.Path())), c.show(stored), c.show(desired)})
		}
		return
	}
	pairs := map[string][2]*yamldoc.Node{}
	for side, parent := range []*yamldoc.Node{stored, desired} {
		for _, entry := range parent.Children {
			pair, seen := pairs[entry.Name]
			if !seen {
				absent := &yamldoc.Node{Name: entry.Name, Parent: parent}
				pair = [2]*yamldoc.Node{absent, absent}
			}
			pair[side] = entry
			pairs[entry.Name] = pair
		}
	}
	for _, pair := range pairs {
		c.walk(pair[0], pair[1])
	}
}

func (c *comparison) mask(text string) string { return c.maskers[0].Text(c.maskers[1].Text(text)) }

func (c *comparison) show(n *yamldoc.Node) any {
	switch {
	case n.Kind == yamldoc.List:
		items := []any{}
		for _, item := range n.Children {
			items = append(items, c.show(item))
		}
		return items
	case n.Kind == yamldoc.Map:
		entries := map[string]any{}
		for _, entry := range n.Children {
			entries[c.mask(entry.Name)] = c.show(entry)
		}
		return entries
	case n.IsScalar() && n.Kind != yamldoc.Bool && secret.Holds(n):
		return secret.Hidden
	case n.Kind == yamldoc.String:
		return c.mask(n.Text)
	}
	return n.Value()
}
