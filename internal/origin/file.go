package origin

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
)

// File is a rendering together with its trace.
type File struct {
	*Rendering
	Text  string
	trace *Trace
}

// Open joins a rendering's pieces.
func (t *Trace) Open(r *Rendering) *File {
	return &File{Rendering: r, Text: strings.Join(r.Pieces, ""), trace: t}
}

// span is a stretch of the text, in bytes.
type span struct{ start, end int }

// piece is the part of the text that one place wrote.
type piece struct {
	span
	*Place
	index int
}

func (f *File) at(s span) string { return f.Text[s.start:s.end] }

// lines returns the stretch from the start of one line to the end of another. Both may lie outside the text.
func (f *File) lines(first, last int) span {
	s, offset, number := span{len(f.Text), len(f.Text)}, 0, 1
	for line := range strings.Lines(f.Text) {
		if number == max(first, 1) {
			s.start = offset
		}
		if number == last {
			s.end = offset + len(strings.TrimSuffix(line, "\n"))
		}
		offset, number = offset+len(line), number+1
	}
	return span{min(s.start, s.end), s.end}
}

func (f *File) offset(line, column int) int {
	s := f.lines(line, line)
	for ; column > 1 && s.start < s.end; column-- {
		_, size := utf8.DecodeRuneInString(f.at(s))
		s.start += size
	}
	return s.start
}

// extent returns what a finding points at. Where that is nothing, as for an empty value, it is the rest of the line.
func (f *File) extent(found *finding.Finding) span {
	s := span{f.offset(found.Line, found.Column), f.offset(found.EndLine, found.EndColumn)}
	if found.EndLine == 0 || s.end <= s.start {
		s.end = f.lines(found.Line, found.Line).end
	}
	return s
}

// piecesIn returns the pieces that overlap a stretch, and the empty ones that touch it.
func (f *File) piecesIn(s span) (found []piece) {
	offset := 0
	for i, text := range f.Pieces {
		p := piece{span{offset, offset + len(text)}, &f.trace.Places[f.Places[i]], i}
		if p.start < s.end && s.start < p.end || i > 0 && (text == "" || s.start == s.end) && s.start <= p.end && p.start <= s.end {
			found = append(found, p)
		}
		offset = p.end
	}
	return found
}

// templateLine returns the template's line for an offset in a piece.
func (f *File) templateLine(p piece, offset int) int {
	if !p.Literal || offset < p.start {
		return p.Line
	}
	return p.Line + strings.Count(f.Text[p.start:min(offset, p.end)], "\n")
}

func (t *Trace) definitions(indexes []int) []*Definition {
	found := make([]*Definition, len(indexes))
	for i, index := range indexes {
		found[i] = t.Definitions[index]
	}
	return found
}

func (f *File) sourcesOf(pieces []piece) []*Definition {
	return f.collect(pieces, func(p *Place) []int { return p.Sources })
}

func (f *File) guardsOf(pieces []piece) []*Definition {
	return f.collect(pieces, func(p *Place) []int { return p.Guards })
}

func (f *File) collect(pieces []piece, of func(*Place) []int) []*Definition {
	var indexes []int
	for _, p := range pieces {
		indexes = append(indexes, of(p.Place)...)
	}
	slices.Sort(indexes)
	return f.trace.definitions(slices.Compact(indexes))
}

func filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(each T) bool { return !keep(each) })
}
