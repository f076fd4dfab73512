package yamldoc

import (
	"strconv"

	yamlv2 "go.yaml.in/yaml/v2"
	"go.yaml.in/yaml/v3"
)

// builder turns the parser's tree into Nodes.
type builder struct {
	source     *Source
	lineOffset int
	problems   []Problem
	// bareTags holds the places of "!". As a tag of its own it makes a scalar a string, and the parser's tree leaves it out.
	bareTags map[Position]bool
	// anchored counts the anchors around the node that is being built.
	anchored int
}

func (b *builder) position(n *yaml.Node) Position { return b.source.At(n.Line+b.lineOffset, n.Column) }

func (b *builder) node(from *yaml.Node, parent *Node) *Node {
	pos := b.position(from)
	if from.Kind == yaml.AliasNode {
		from = from.Alias
	}
	if from.Anchor != "" {
		b.anchored++
		defer func() { b.anchored-- }()
	}
	n := &Node{Parent: parent, Pos: pos, KeyPos: pos, Shared: b.anchored > 0, Style: styleOf(from)}
	switch from.Kind {
	case yaml.ScalarNode:
		b.scalar(n, from)
	case yaml.SequenceNode:
		n.Kind, n.Children = List, make([]*Node, len(from.Content))
		for i, item := range from.Content {
			n.Children[i] = b.node(item, n)
			n.Children[i].Index = i
		}
	default:
		b.mapping(n, from)
	}
	return n
}

func styleOf(n *yaml.Node) Style {
	switch {
	case n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		return Quoted
	case n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		return Block
	case n.Style&yaml.FlowStyle != 0:
		return Flow
	}
	return Plain
}

func (b *builder) scalar(n *Node, from *yaml.Node) {
	n.Kind, n.Text = String, from.Value
	_, isBool := yaml11Bool(from.Value)
	switch {
	case from.Style&yaml.TaggedStyle != 0:
		b.taggedScalar(n, from)
	case n.Style != Plain || b.bareTags[b.position(from)]:
	case isBool:
		n.Kind = Bool
	case from.Tag == "!!null":
		n.Kind = Null
	case from.Tag == "!!int":
		n.Kind = Int
	case from.Tag == "!!float":
		n.Kind = Float
	}
	if n.Kind == Int || n.Kind == Float {
		if _, finite := n.Float(); !finite {
			b.problems = append(b.problems, Problem{Kind: BadValue, Pos: n.Pos, Node: n, Detail: "a number that JSON cannot hold"})
		}
	}
}

// taggedScalar leaves the rare scalar with an explicit tag to the real reader.
func (b *builder) taggedScalar(n *Node, from *yaml.Node) {
	var value any
	if err := yamlv2.Unmarshal([]byte("!<"+from.LongTag()+"> "+strconv.Quote(from.Value)), &value); err != nil {
		b.problems = append(b.problems, Problem{Kind: BadValue, Pos: n.Pos, Node: n, Detail: "a value that does not fit its tag"})
	}
	switch value := value.(type) {
	case nil:
		n.Kind = Null
	case bool:
		n.Kind = Bool
	case int, int64, uint64:
		n.Kind = Int
	case float64:
		n.Kind = Float
	case string:
		n.Text = value
	}
}
