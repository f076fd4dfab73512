package patched

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// The directives of a strategic merge patch.
const (
	Directive  = "$patch"
	RetainKeys = "$retainKeys"
	// These two are followed by the name of a list.
	DeleteFrom = "$deleteFromPrimitiveList/"
	SetOrder   = "$setElementOrder/"
)

// IsDirective reports whether a key of a strategic merge patch is an instruction, not a field.
func IsDirective(key string) bool {
	return key == Directive || key == RetainKeys || strings.HasPrefix(key, DeleteFrom) || strings.HasPrefix(key, SetOrder)
}

// DirectiveOf returns a mapping's $patch entry, or nil. It finds one that is marked broken too.
func DirectiveOf(mapping *yamldoc.Node) *yamldoc.Node { return entryOf(mapping, Directive) }

func entryOf(mapping *yamldoc.Node, key string) *yamldoc.Node {
	if n := mapping.Get(key); n.Kind != yamldoc.Absent {
		return n
	}
	return nil
}

// merger applies a merge patch or, with directives and merged lists, a strategic one.
type merger struct {
	*Result
	strategic bool
}

// value returns what becomes of old, which may be nil, or nil if nothing is left.
func (m merger) value(old, patch *yamldoc.Node, field catalog.Field) *yamldoc.Node {
	if old != nil {
		m.steps += len(old.Children)
	}
	switch {
	case patch.Kind == yamldoc.Null && !patch.Broken:
		return nil
	case patch.Broken || old == nil || old.Kind != patch.Kind:
		return m.fresh(patch)
	case patch.Kind == yamldoc.Map:
		return m.mapping(old, patch, field.Type)
	case patch.Kind == yamldoc.List && m.strategic && field.MergeKey != "":
		return m.list(old, patch, field)
	}
	return m.fresh(patch)
}

// fresh copies a value that has nothing to merge with. kubeadm drops a mapping with a directive there, whatever it says.
func (m merger) fresh(patch *yamldoc.Node) *yamldoc.Node {
	if directive := DirectiveOf(patch); directive != nil && m.strategic {
		if directive.Text == "replace" && len(patch.Children) > 1 {
			m.Misses = append(m.Misses, Miss{Kind: NothingToReplace, At: directive, Place: patch.Name, ByConfig: m.target == input.KubeletTarget})
		}
		return nil
	}
	return m.members(patch)
}

func (m merger) members(patch *yamldoc.Node) *yamldoc.Node {
	twin := *patch
	twin.Children = nil
	for _, child := range patch.Children {
		deleted := child.Kind == yamldoc.Null && patch.Kind == yamldoc.Map && !child.Broken
		if deleted || m.strategic && IsDirective(child.Name) {
			continue
		}
		if kept := m.fresh(child); kept != nil {
			twin.Children = append(twin.Children, kept)
		}
	}
	return &twin
}

func (m merger) mapping(old, patch *yamldoc.Node, t catalog.Type) *yamldoc.Node {
	old.Pos, old.KeyPos = patch.Pos, patch.KeyPos
	if m.strategic {
		if directive := DirectiveOf(patch); directive != nil && directive.Text == "replace" {
			return m.members(patch)
		} else if directive != nil && directive.Text == "delete" {
			old.Children = nil
			return old
		}
		if retained := entryOf(patch, RetainKeys); retained != nil && retained.Kind == yamldoc.List {
			keep := places(retained.Children, func(key *yamldoc.Node) string { return key.Text })
			old.Children = slices.DeleteFunc(old.Children, func(entry *yamldoc.Node) bool { return keep[entry.Name] == 0 })
		}
	}
	byName := places(old.Children, func(entry *yamldoc.Node) string { return entry.Name })
	for _, entry := range patch.Children {
		switch place := byName[entry.Name]; {
		case m.strategic && IsDirective(entry.Name):
		case place > 0:
			old.Children[place-1] = m.value(old.Children[place-1], entry, Member(t, entry.Name, m.release))
		default:
			old.Children = append(old.Children, m.value(nil, entry, catalog.Field{}))
		}
	}
	old.Children = slices.DeleteFunc(old.Children, isNil)
	return old
}

// list merges items by their key. New items go first, where kubeadm puts them unless the patch names an old one before.
func (m merger) list(old, patch *yamldoc.Node, field catalog.Field) *yamldoc.Node {
	old.Pos, old.KeyPos = patch.Pos, patch.KeyPos
	keyOf := func(item *yamldoc.Node) string { return item.Get(field.MergeKey).Text }
	deleted := map[string]bool{}
	for _, item := range patch.Children {
		if directive := DirectiveOf(item); directive != nil && directive.Text == "replace" {
			old.Children = nil
		} else if directive != nil {
			deleted[keyOf(item)] = true
		}
	}
	items := slices.DeleteFunc(old.Children, func(item *yamldoc.Node) bool { return deleted[keyOf(item)] })
	byKey, existing := places(items, keyOf), len(items)
	for _, item := range patch.Children {
		switch place, key, directive := byKey[keyOf(item)], item.Get(field.MergeKey), DirectiveOf(item); {
		case !key.IsSet() && (directive == nil || directive.Text == "delete"):
			m.Misses = append(m.Misses, Miss{Kind: NoMergeKey, At: key, Place: field.Name})
		case directive != nil:
		case place > 0:
			items[place-1] = m.value(items[place-1], item, catalog.Field{Type: field.Type.Elem()})
		default:
			// kubeadm follows no directive inside a new item.
			items = append(items, merger{m.Result, false}.members(item))
			byKey[keyOf(item)] = len(items)
		}
	}
	old.Children = slices.Concat(items[existing:], items[:existing])
	return old
}

func isNil(n *yamldoc.Node) bool { return n == nil }

// places numbers nodes by a key, from 1. Of equal keys the first counts.
func places(nodes []*yamldoc.Node, keyOf func(*yamldoc.Node) string) map[string]int {
	all := make(map[string]int, len(nodes))
	for i, n := range slices.Backward(nodes) {
		all[keyOf(n)] = i + 1
	}
	return all
}
