package rewrite

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// remove deletes an entry or an item, and leaves its comments in its place.
func (d *draft) remove(n *yamldoc.Node) {
	start, end := d.start(n), d.end(n)
	comments := d.commentsWithin(n)
	if inFlow(n) {
		d.removeFromFlow(start, end, comments)
	} else {
		if last := d.commentAfter(end); last != "" {
			comments = append(comments, last)
		}
		d.clear(start, d.lineEnd(end), comments)
	}
	d.forget(n)
}

// removeFromFlow takes the comma after a member or, for the last, the one before it: JSON allows none at the end.
func (d *draft) removeFromFlow(start, end int, comments []string) {
	before := len(strings.TrimRight(d.all[:start], " \t\r\n")) - 1
	switch comma := d.blanksAfter(end); {
	case d.at(comma) == ',':
		end = d.blanksAfter(comma + 1)
	case d.at(before) == ',' && !d.mayBeInComment(before):
		start = before
	}
	switch {
	case len(comments) > 0:
		separator := d.newline(start) + indentation(start-d.lineStart(start))
		d.replace(start, end, " "+strings.Join(comments, separator)+separator)
	case end == d.lineEnd(end) && d.beginsLine(start):
		d.clear(start, end, nil)
	default:
		d.replace(start, end, "")
	}
}

func (d *draft) mayBeInComment(offset int) bool {
	return d.blanksAfter(offset+1) == d.lineEnd(offset) && strings.Contains(d.all[d.lineStart(offset):offset], "#")
}

// clear replaces text that reaches to the end of a line with comments. Where there are none, the lines go too.
func (d *draft) clear(start, lineEnd int, comments []string) {
	first, last := d.lineIndex(start), d.lineIndex(lineEnd)
	switch {
	case len(comments) > 0:
		d.replace(start, lineEnd, strings.Join(comments, d.newline(start)+indentation(start-d.starts[first])))
	case !d.beginsLine(start):
		d.replace(d.blanksBefore(start), lineEnd, "")
	case first > 0:
		// The line break before is the one to go, so that other edits can add to the end of the last line.
		d.replace(d.endOfLine(first-1), lineEnd, "")
	default:
		d.replace(0, d.endOfLine(last)+len(d.lineBreakAt(d.endOfLine(last))), "")
	}
}

// forget takes a node out of the tree. A block collection that loses its last member would turn null, so it gets {} or [].
func (d *draft) forget(n *yamldoc.Node) {
	parent := n.Parent
	d.expect(func() { n.Kind = yamldoc.Absent })
	if d.removed[parent]++; d.removed[parent] < len(parent.Children) || inFlow(n) || parent.Parent == nil {
		return
	}
	empty := " {}"
	if parent.Kind == yamldoc.List {
		empty = " []"
	}
	switch h := d.head(parent); {
	case h.end > h.start:
		d.insert(h.end, empty)
	case parent.Parent.Kind == yamldoc.List:
		d.insert(d.start(parent)+len("-"), empty)
	default:
		d.insert(d.key(parent).colon+len(":"), empty)
	}
}

// removeSeparator deletes a '---' line, but for a comment on it.
func (d *draft) removeSeparator(line int) bool {
	start := d.offset(yamldoc.Position{Line: line, Column: 1})
	if !strings.HasPrefix(d.all[start:], "---") {
		return false
	}
	end := d.lineEnd(start)
	if comment := d.commentAfter(start + len("---")); comment != "" {
		d.replace(start, end, comment)
	} else {
		d.replace(start, end+len(d.lineBreakAt(end)), "")
	}
	return true
}

func indentation(width int) string { return strings.Repeat(" ", max(width, 0)) }
