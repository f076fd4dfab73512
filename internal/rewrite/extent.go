package rewrite

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// The parser tells where a node begins but not where it ends, so this file works that out from the text.
// It may be wrong about exotic YAML: draft.commit then refuses the result.

const flowIndicators = ",[]{}"

func (t *text) isAlias(n *yamldoc.Node) bool { return t.at(t.offset(n.Pos)) == '*' }

// wordEnd finds the end of an anchor, an alias or a tag.
func (t *text) wordEnd(offset int) int {
	for offset < len(t.all) && !isSpace(t.at(offset)) && strings.IndexByte(flowIndicators, t.at(offset)) < 0 {
		offset++
	}
	return offset
}

// head is what may stand before a value: an anchor and a tag.
type head struct {
	anchor string
	// start and end are equal where there is neither. content is where the value itself begins.
	start, end, content int
}

func (t *text) head(n *yamldoc.Node) head {
	start := t.offset(n.Pos)
	h := head{start: start, end: start, content: start}
	for c := t.at(h.content); c == '&' || c == '!'; c = t.at(h.content) {
		h.end = t.wordEnd(h.content)
		if c == '&' {
			h.anchor = t.all[h.content:h.end]
		}
		h.content = t.nextToken(h.end)
	}
	return h
}

// end returns the offset just past a node's value.
func (t *text) end(n *yamldoc.Node) int {
	h := t.head(n)
	switch {
	case t.isAlias(n):
		return t.wordEnd(h.start)
	case n.Style == yamldoc.Quoted:
		return t.quoteEnd(h.content)
	case n.Style == yamldoc.Flow:
		return t.flowEnd(h.content)
	case n.Style == yamldoc.Block:
		return t.textEnd(t.lineEnd(h.content), n.Text)
	case n.Kind == yamldoc.List || n.Kind == yamldoc.Map:
		return t.blockEnd(n)
	case n.Text == "":
		return h.end
	}
	return t.textEnd(h.content, n.Text)
}

// textEnd follows a plain or block scalar, whose value differs from its source only in white space.
func (t *text) textEnd(offset int, value string) int {
	for i := range len(value) {
		if isSpace(value[i]) {
			continue
		}
		for isSpace(t.at(offset)) {
			offset++
		}
		offset++
	}
	return min(offset, len(t.all))
}

func (t *text) quoteEnd(open int) int { return open + yamldoc.QuoteEnd(t.all[open:]) }

func (t *text) flowEnd(open int) int {
	depth := 0
	// A quote inside a plain scalar, as in "it's", opens nothing.
	atValue := true
	for i := open; i < len(t.all); i++ {
		switch c := t.at(i); {
		case isSpace(c):
			i = t.nextToken(i) - 1
		case atValue && (c == '"' || c == '\''):
			i = t.quoteEnd(i) - 1
		case atValue && (c == '&' || c == '!'):
			i = t.wordEnd(i) - 1
		case c == '[' || c == '{':
			depth, atValue = depth+1, true
		case c == ']' || c == '}':
			if depth--; depth == 0 {
				return i + 1
			}
		default:
			atValue = c == ',' || c == ':'
		}
	}
	return len(t.all)
}

func (t *text) blockEnd(n *yamldoc.Node) int {
	end := t.head(n).content
	indent := end - t.lineStart(end)
	for _, child := range n.Children {
		if !t.isMerged(child) {
			end = max(end, t.end(child))
		}
	}
	if next := t.nextToken(end); n.Kind == yamldoc.Map && next-t.lineStart(next) == indent {
		if merge, ok := t.mergeEnd(next); ok {
			return merge
		}
	}
	return end
}

// isMerged reports whether an entry came into its mapping by way of <<, and so is written elsewhere.
func (t *text) isMerged(entry *yamldoc.Node) bool {
	return t.offset(entry.KeyPos) < t.offset(entry.Parent.Pos)
}

// mergeEnd finds the end of "<<: *a" or "<<: [*a, *b]", if that is what begins at an offset.
func (t *text) mergeEnd(offset int) (int, bool) {
	if !strings.HasPrefix(t.all[offset:], "<<:") {
		return 0, false
	}
	value := t.nextToken(offset + len("<<:"))
	if t.at(value) == '[' {
		return t.flowEnd(value), true
	}
	return t.wordEnd(value), t.at(value) == '*'
}

// key is where an entry's key and its colon stand.
type key struct {
	start, end, colon int
	quoted            bool
}

func (t *text) key(entry *yamldoc.Node) key {
	k := key{start: t.offset(entry.KeyPos)}
	if k.quoted = t.at(k.start) == '"' || t.at(k.start) == '\''; k.quoted {
		k.end = t.quoteEnd(k.start)
		k.colon = t.blanksAfter(k.end)
		return k
	}
	for k.colon = k.start; k.colon < len(t.all); k.colon++ {
		if next := t.at(k.colon + 1); t.at(k.colon) == ':' && (next == 0 || isSpace(next)) {
			break
		}
	}
	k.end = max(k.start, t.blanksBefore(k.colon))
	return k
}

// start returns where an entry's key or an item's dash stands.
func (t *text) start(n *yamldoc.Node) int {
	start := t.offset(n.KeyPos)
	if n.Parent.Kind == yamldoc.List && n.Parent.Style != yamldoc.Flow {
		return max(strings.LastIndexByte(t.all[:start], '-'), 0)
	}
	return start
}

// commentAfter returns the rest of an offset's line, if that is a comment.
func (t *text) commentAfter(offset int) string {
	if start := t.blanksAfter(offset); t.at(start) == '#' {
		return t.all[start:t.lineEnd(start)]
	}
	return ""
}

// commentsWithin returns the comments between the start of an entry or item and its end.
func (t *text) commentsWithin(n *yamldoc.Node) []string {
	var comments []string
	done := t.start(n)
	gapUntil := func(offset int) {
		for ; done < offset; done++ {
			if t.at(done) == '#' && isSpace(t.at(done-1)) {
				comments, done = append(comments, t.commentAfter(done)), t.lineEnd(done)
			}
		}
	}
	end := t.end(n)
	for inner := range n.All() {
		if content := t.head(inner).content; inner.IsScalar() && content >= done && content < end {
			if inner.Style == yamldoc.Block {
				content = t.lineEnd(content)
			}
			gapUntil(content)
			done = max(done, t.end(inner))
		}
	}
	gapUntil(end)
	return comments
}
