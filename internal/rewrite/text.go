package rewrite

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// text addresses a file by byte offsets.
type text struct {
	all string
	// lines have no line ends. starts has the offset of each.
	lines  []string
	starts []int
	// columns has the offset of each character in the lines that were asked for, so that a long line is walked once.
	columns map[int][]int32
}

func newText(source *yamldoc.Source) *text {
	t := &text{all: source.Text, lines: source.Lines(), columns: map[int][]int32{}}
	start := 0
	for _, line := range t.lines {
		t.starts = append(t.starts, start)
		start += len(line)
		start += len(t.lineBreakAt(start))
	}
	return t
}

func (t *text) lineBreakAt(lineEnd int) string {
	rest := t.all[lineEnd:]
	if strings.HasPrefix(rest, "\r\n") {
		return "\r\n"
	}
	_, size := utf8.DecodeRuneInString(rest)
	return rest[:size]
}

// newline returns the line break that the file has near an offset.
func (t *text) newline(near int) string {
	if t.lineBreakAt(t.lineEnd(near)) == "" {
		near = 0
	}
	return cmp.Or(t.lineBreakAt(t.lineEnd(near)), "\n")
}

// at returns the byte at an offset, and 0 outside the text.
func (t *text) at(offset int) byte {
	if offset < 0 || offset >= len(t.all) {
		return 0
	}
	return t.all[offset]
}

func (t *text) offset(pos yamldoc.Position) int {
	index := pos.Line - 1
	if index >= len(t.lines) {
		return len(t.all)
	}
	if t.columns[index] == nil {
		for offset := range t.lines[index] + "\n" {
			t.columns[index] = append(t.columns[index], int32(offset))
		}
	}
	return t.starts[index] + int(t.columns[index][min(pos.Column, len(t.columns[index]))-1])
}

// lineIndex counts from 0.
func (t *text) lineIndex(offset int) int {
	after, _ := slices.BinarySearch(t.starts, offset+1)
	return max(after-1, 0)
}

func (t *text) lineStart(offset int) int { return t.starts[t.lineIndex(offset)] }

func (t *text) lineEnd(offset int) int { return t.endOfLine(t.lineIndex(offset)) }

func (t *text) endOfLine(index int) int { return t.starts[index] + len(t.lines[index]) }

// beginsLine reports whether only indentation comes before an offset.
func (t *text) beginsLine(offset int) bool { return t.blanksBefore(offset) == t.lineStart(offset) }

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func isSpace(c byte) bool { return isBlank(c) || c == '\r' || c == '\n' }

func (t *text) blanksBefore(offset int) int {
	for isBlank(t.at(offset - 1)) {
		offset--
	}
	return offset
}

func (t *text) blanksAfter(offset int) int {
	for isBlank(t.at(offset)) {
		offset++
	}
	return offset
}

// nextToken skips white space and comments.
func (t *text) nextToken(offset int) int {
	for {
		switch c := t.at(offset); {
		case isSpace(c):
			offset++
		case c == '#':
			offset = t.lineEnd(offset)
		default:
			return offset
		}
	}
}

// splice replaces the text from start up to end.
type splice struct {
	start, end int
	with       string
}

// apply fails if splices overlap. Equal ones count once, since aliases lead to one place several times.
func (t *text) apply(splices []splice) (string, bool) {
	slices.SortStableFunc(splices, func(a, b splice) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var out strings.Builder
	done, seen := 0, map[splice]bool{}
	for _, s := range splices {
		if seen[s] {
			continue
		}
		if s.start < done || s.end < s.start || s.end > len(t.all) {
			return "", false
		}
		out.WriteString(t.all[done:s.start])
		out.WriteString(s.with)
		done, seen[s] = s.end, true
	}
	return out.String() + t.all[done:], true
}
