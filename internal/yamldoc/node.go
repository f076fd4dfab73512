// Package yamldoc reads YAML as Kubernetes programs do, which is YAML 1.1 by way of JSON, and keeps positions.
package yamldoc

import (
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Kind is the JSON type of a node.
type Kind uint8

// The kinds. Absent stands for a key that the document lacks.
const (
	Absent Kind = iota
	Null
	Bool
	Int
	Float
	String
	List
	Map
)

// Style is how a value is written.
type Style uint8

// The styles. Block is a scalar after | or >, and Flow a collection in brackets or braces.
const (
	Plain Style = iota
	Quoted
	Block
	Flow
)

// Position is a place in a file. Lines and columns count from 1, columns in characters.
type Position struct {
	Line, Column int
	// Source is the file, for a place that was read from one. It tells apart the nodes of files that are judged together.
	Source *Source
}

// Node is a value with its place. Aliases and merges are expanded.
// Get never returns nil, so lookups can be chained, and a finding can point at what is missing.
type Node struct {
	Kind  Kind
	Style Style
	// Shared tells that the node is an anchor's or came through an alias, so its text serves several places.
	Shared bool
	// Broken tells that a fault of this node has been reported. Accessors then give no value, and later findings are dropped.
	Broken bool
	// unwritten tells that the node is a member of a default or of a flag's value, and so has no path of its own.
	unwritten bool

	// Text is a string's value, and any other scalar as it is written.
	Text string
	// Name is the key in the parent mapping, and Index the place in the parent.
	Name  string
	Index int

	Parent   *Node
	Children []*Node
	// Overrides is the earlier entry with the same key, which is no longer in the tree.
	Overrides *Node

	// Pos is where the value begins, and KeyPos where its key does. For a list item they are the same.
	Pos, KeyPos Position

	misplaced []string
}

// Get follows keys through mappings. For a missing key it gives an Absent node at its parent's position.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		n = n.child(key)
	}
	return n
}

// At follows a dotted path.
func (n *Node) At(path string) *Node {
	for key := range strings.SplitSeq(path, ".") {
		n = n.child(key)
	}
	return n
}

func (n *Node) child(key string) *Node {
	for _, entry := range n.Entries() {
		if entry.Name == key {
			return entry
		}
	}
	return &Node{Name: key, Parent: n, Pos: n.KeyPos, KeyPos: n.KeyPos, Broken: n.Broken || slices.Contains(n.misplaced, key)}
}

// MarkMisplaced makes a missing key count as broken, because it stands elsewhere or under another spelling.
func (n *Node) MarkMisplaced(key string) {
	if !slices.Contains(n.misplaced, key) {
		n.misplaced = append(n.misplaced, key)
	}
}

// ClearBroken undoes Broken and MarkMisplaced throughout the tree, so that it can be judged for another release.
func (n *Node) ClearBroken() {
	for node := range n.All() {
		node.Broken, node.misplaced = false, nil
	}
}

// HasBroken reports whether the node or anything below it is broken.
func (n *Node) HasBroken() bool {
	return n.Broken || slices.ContainsFunc(n.Children, (*Node).HasBroken)
}

// Items returns the members of a list, and nothing for any other node.
func (n *Node) Items() []*Node { return n.childrenIf(List) }

// Entries returns the values of a mapping, and nothing for any other node.
func (n *Node) Entries() []*Node { return n.childrenIf(Map) }

func (n *Node) childrenIf(kind Kind) []*Node {
	if n.Kind != kind || n.Broken {
		return nil
	}
	return n.Children
}

// All yields the node and everything below it, in the order of the text.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, child := range n.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// Root returns the top of the node's document.
func (n *Node) Root() *Node {
	for n.Parent != nil {
		n = n.Parent
	}
	return n
}

// Path gives, for example, "apiServer.extraArgs[2].value".
func (n *Node) Path() string {
	// No key of Kubernetes is nearly this long, and a huge one must not be copied for each finding below it.
	const longestKey = 1024
	name := n.Name[:min(len(n.Name), longestKey)]
	switch {
	case n.Parent == nil:
		return ""
	case n.unwritten:
		return n.Parent.Path()
	case n.Parent.Kind == List:
		return n.Parent.Path() + "[" + strconv.Itoa(n.Index) + "]"
	case n.Parent.Parent == nil:
		return name
	}
	return n.Parent.Path() + "." + name
}

// Place is where a finding about the value points: at a scalar, or at the key of anything else.
func (n *Node) Place() Position {
	if n.IsScalar() {
		return n.Pos
	}
	return n.KeyPos
}

// LastLine returns the last line on which the node or one of its descendants begins.
func (n *Node) LastLine() int {
	last := n.KeyPos.Line
	for node := range n.All() {
		last = max(last, node.Pos.Line)
	}
	return last
}
