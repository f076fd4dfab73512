package yamldoc

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// entries collects the children of a mapping, of which the later of two equal keys wins.
type entries struct {
	of *Node
	// byName is made only for a large mapping. A small one is quicker to search.
	byName map[string]int
	merged map[string]bool
}

func (e *entries) indexOf(name string) (int, bool) {
	const largeMapping = 64
	if len(e.of.Children) < largeMapping {
		index := slices.IndexFunc(e.of.Children, func(entry *Node) bool { return entry.Name == name })
		return index, index >= 0
	}
	if e.byName == nil {
		e.byName = map[string]int{}
	}
	for _, entry := range e.of.Children[len(e.byName):] {
		e.byName[entry.Name] = entry.Index
	}
	index, ok := e.byName[name]
	return index, ok
}

func (b *builder) mapping(n *Node, from *yaml.Node) {
	n.Kind, n.Children = Map, make([]*Node, 0, len(from.Content)/2)
	all := entries{of: n}
	for i := 0; i+1 < len(from.Content); i += 2 {
		key, value := from.Content[i], b.node(from.Content[i+1], n)
		value.KeyPos = b.position(key)
		if key.Kind == yaml.ScalarNode && key.Value == "<<" && key.Tag == "!!merge" {
			b.merge(&all, value)
			continue
		}
		name, ok := b.keyName(key)
		if !ok {
			b.problems = append(b.problems, Problem{Kind: BadKey, Pos: value.KeyPos, Node: n})
			continue
		}
		value.Name = name
		b.add(&all, value, false)
	}
}

func (b *builder) merge(all *entries, value *Node) {
	if all.merged == nil {
		all.merged = map[string]bool{}
	}
	sources := []*Node{value}
	if value.Kind == List {
		sources = value.Children
	}
	for _, source := range slices.Backward(sources) {
		if source.Kind != Map {
			b.problems = append(b.problems, Problem{Kind: BadValue, Pos: source.Pos, Node: all.of, Detail: "a merge of something that is not a mapping"})
			continue
		}
		for _, entry := range source.Children {
			entry.Parent, entry.Shared = all.of, true
			b.add(all, entry, true)
		}
	}
}

func (b *builder) add(all *entries, entry *Node, merged bool) {
	index, seen := all.indexOf(entry.Name)
	if seen {
		kind := DuplicateKey
		if merged || all.merged[entry.Name] {
			kind = MergedKey
		}
		b.problems = append(b.problems, Problem{Kind: kind, Pos: entry.KeyPos, Node: entry, Earlier: all.of.Children[index]})
		all.of.Children[index], entry.Overrides = entry, all.of.Children[index]
	} else {
		index = len(all.of.Children)
		all.of.Children = append(all.of.Children, entry)
	}
	entry.Index = index
	if merged {
		all.merged[entry.Name] = true
	}
}

// keyName returns the JSON key that a YAML key becomes.
func (b *builder) keyName(from *yaml.Node) (string, bool) {
	if _, isBool := yaml11Bool(from.Value); from.Kind == yaml.ScalarNode && from.Tag == "!!str" && !isBool {
		return from.Value, true
	}
	// What is wrong inside a key is covered by the key's own problem.
	problems := b.problems
	key := b.node(from, nil)
	faulty := len(b.problems) > len(problems)
	if b.problems = problems; faulty {
		// Infinity and NaN are no values in JSON, but they are keys.
		return strings.TrimPrefix(strings.ToLower(key.Text), "+"), key.Kind == Float
	}
	switch key.Kind {
	case String:
		return key.Text, true
	case Bool:
		return strconv.FormatBool(key.IsTrue()), true
	case Int:
		number, ok := key.Int()
		return strconv.FormatInt(number, 10), ok
	case Float:
		number, _ := key.Float()
		return strconv.FormatFloat(number, 'g', -1, 32), true
	default:
		return "", false
	}
}
