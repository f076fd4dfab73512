package rewrite

import (
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// setString keeps the value's way of quoting, if the new text allows it.
func (d *draft) setString(n *yamldoc.Node, value string) {
	written := strconv.Quote(value)
	if n.Kind == yamldoc.String && !d.isAlias(n) {
		written = spell(value, d.at(d.head(n).content), inFlow(n))
	}
	d.setScalar(n, yamldoc.String, value, written)
}

func (d *draft) setLiteral(n *yamldoc.Node, literal string) {
	d.setScalar(n, readPlain(literal, false).Kind, literal, literal)
}

// setScalar keeps an anchor, which aliases need, and drops a tag, which would decide the type.
func (d *draft) setScalar(n *yamldoc.Node, kind yamldoc.Kind, value, written string) {
	h := d.head(n)
	if h.anchor != "" {
		written = h.anchor + " " + written
	}
	if n.Kind == yamldoc.Null && d.at(h.start-1) == ':' {
		written = " " + written
	}
	if n.Style == yamldoc.Block {
		written = strings.TrimSpace(written + " " + strings.Join(d.commentsWithin(n), " "))
	}
	d.replace(h.start, d.end(n), written)
	d.expect(func() { n.Kind, n.Text, n.Children = kind, value, nil })
}

func (d *draft) rename(entry *yamldoc.Node, name string) {
	k := d.key(entry)
	d.replace(k.start, k.end, spell(name, d.at(k.start), inFlow(entry)))
	d.expect(func() { entry.Name = name })
}

func inFlow(n *yamldoc.Node) bool { return n.Parent != nil && n.Parent.Style == yamldoc.Flow }

// spell writes a string in the style of a scalar that begins with the given byte.
func spell(value string, first byte, flow bool) string {
	quoted := strconv.Quote(value)
	switch {
	case first == '"' || quoted != `"`+value+`"`:
	case first == '\'':
		return "'" + strings.ReplaceAll(value, "'", "''") + "'"
	case readPlain(value, flow).Str() == value && value != "":
		return value
	}
	return quoted
}

// readPlain returns what text means as a value without quotes.
func readPlain(value string, flow bool) *yamldoc.Node {
	entry := "key: " + value
	if flow {
		entry = "{" + entry + "}"
	}
	if root := (&yamldoc.Source{Text: entry}).Whole().Root; root != nil {
		return root.Get("key")
	}
	return &yamldoc.Node{}
}

// oneLine writes a value anew, for a place where its own text would not do.
func oneLine(n *yamldoc.Node) string {
	var members []string
	for _, child := range n.Children {
		if n.Kind == yamldoc.Map {
			members = append(members, strconv.Quote(child.Name)+": "+oneLine(child))
		} else {
			members = append(members, oneLine(child))
		}
	}
	switch n.Kind {
	case yamldoc.Map:
		return "{" + strings.Join(members, ", ") + "}"
	case yamldoc.List:
		return "[" + strings.Join(members, ", ") + "]"
	case yamldoc.String:
		return strconv.Quote(n.Text)
	case yamldoc.Null:
		return "null"
	}
	return n.Text
}
