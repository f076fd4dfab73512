package yamldoc

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// IsScalar reports whether the node is a boolean, a number or a string.
func (n *Node) IsScalar() bool { return n.Kind >= Bool && n.Kind <= String }

// IsSet reports whether the document gives a value other than null, be it a broken one.
func (n *Node) IsSet() bool { return n.Kind > Null }

// IsZero reports whether the node is missing, or null, false, 0, "" or empty. A broken node is not zero: it is unknown.
func (n *Node) IsZero() bool {
	if n.Broken {
		return false
	}
	switch n.Kind {
	case Bool:
		return !n.IsTrue()
	case Int, Float:
		number, _ := n.Float()
		return number == 0
	case String:
		return n.Text == ""
	default:
		return len(n.Children) == 0
	}
}

// Str returns a string's value, and "" for any other or a broken node.
func (n *Node) Str() string {
	if n.Kind != String || n.Broken {
		return ""
	}
	return n.Text
}

// Strings returns the strings of a list, with "" for each other item.
func (n *Node) Strings() []string {
	var all []string
	for _, item := range n.Items() {
		all = append(all, item.Str())
	}
	return all
}

// IsTrue reports whether the node is the boolean true.
func (n *Node) IsTrue() bool {
	value, _ := yaml11Bool(n.Text)
	return n.Kind == Bool && !n.Broken && value
}

// IsFalse reports whether the node is the boolean false. A missing node is neither true nor false.
func (n *Node) IsFalse() bool { return n.Kind == Bool && !n.Broken && !n.IsTrue() }

// Int returns a whole number. 110.0 and 1e2 count, since they reach the reader as JSON integers.
func (n *Node) Int() (int64, bool) {
	if n.Kind == Int && !n.Broken {
		value, err := strconv.ParseInt(strings.ReplaceAll(n.Text, "_", ""), 0, 64)
		return value, err == nil
	}
	value, ok := n.Float()
	if !ok || value != math.Trunc(value) || math.Abs(value) >= 1<<63 {
		return 0, false
	}
	return int64(value), true
}

// Float returns any finite number.
func (n *Node) Float() (float64, bool) {
	if n.Broken || n.Kind != Int && n.Kind != Float {
		return 0, false
	}
	digits := strings.ReplaceAll(n.Text, "_", "")
	if whole, err := strconv.ParseInt(digits, 0, 64); err == nil {
		return float64(whole), true
	}
	if whole, err := strconv.ParseUint(digits, 0, 64); err == nil {
		return float64(whole), true
	}
	value, err := strconv.ParseFloat(digits, 64)
	return value, err == nil
}

// Duration returns a string such as "1m30s" as a duration.
func (n *Node) Duration() (time.Duration, bool) {
	value, err := time.ParseDuration(n.Str())
	return value, err == nil
}

// Value returns the tree as nil, bool, int64, float64, string, []any and map[string]any.
func (n *Node) Value() any {
	switch n.Kind {
	case Bool:
		return n.IsTrue()
	case Int, Float:
		if whole, ok := n.Int(); ok {
			return whole
		}
		number, _ := n.Float()
		return number
	case String:
		return n.Text
	case List:
		items := make([]any, len(n.Children))
		for i, item := range n.Children {
			items[i] = item.Value()
		}
		return items
	case Map:
		entries := make(map[string]any, len(n.Children))
		for _, entry := range n.Children {
			entries[entry.Name] = entry.Value()
		}
		return entries
	default:
		return nil
	}
}

// Instead returns a node of another value with this node's path and position, to stand for a default or an override.
func (n *Node) Instead(kind Kind, text string) *Node {
	return &Node{Kind: kind, Text: text, Name: n.Name, Index: n.Index, Parent: n.Parent, Pos: n.Place(), KeyPos: n.KeyPos}
}

// Add appends a member to a list or mapping that Instead made.
func (n *Node) Add(name string, kind Kind, text string) *Node {
	child := &Node{Kind: kind, Text: text, Name: name, Index: len(n.Children), Parent: n, Pos: n.Pos, KeyPos: n.Pos, unwritten: true}
	n.Children = append(n.Children, child)
	return child
}

func yaml11Bool(text string) (value, ok bool) {
	switch text {
	case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE":
		return true, true
	case "n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE":
		return false, true
	}
	return false, false
}
