package yamldoc

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Document is one YAML document.
type Document struct {
	// Root is nil if the text cannot be parsed, and Null if the document is empty.
	Root     *Node
	Problems []Problem
	// Text is the part of the file that the reader hands to its parser. It begins at FirstLine.
	Text      string
	FirstLine int
	// JSON is set by ReadAsJSON.
	JSON *JSONReading
}

// Whole reads a file as a component reads its own: the first document counts, and anything after it is dropped.
func (s *Source) Whole() *Document {
	return s.parse(s.Text, 1, new(usage))
}

// Split reads a file as kubeadm does. It cuts at lines that begin with --- before it parses,
// so comments or blank lines on their own between two cuts are a document, and an empty one.
func (s *Source) Split() []*Document {
	var (
		documents  []*Document
		problems   []Problem
		start, end int
		firstLine  = 1
		used       usage
	)
	flush := func() {
		document := s.parse(s.Text[start:end], firstLine, &used)
		document.Problems = append(problems, document.Problems...)
		documents, problems = append(documents, document), nil
	}
	for text := range strings.Lines(s.Text) {
		if rest, isSeparator := strings.CutPrefix(text, "---"); isSeparator {
			rest = strings.TrimSpace(rest)
			bad := rest != "" && rest[0] != '#'
			line := firstLine + CountLines(s.Text[start:end])
			if end > start {
				flush()
			}
			if end > start || bad {
				start, firstLine = end+len(text), line+CountLines(text)
			}
			if bad {
				problems = append(problems, Problem{Kind: BadSeparator, Pos: s.At(line, 1)})
			}
		}
		if end += len(text); used.values > MaxValues {
			return documents
		}
	}
	if end > start || len(problems) > 0 {
		flush()
	}
	return documents
}

// Trimmed reads a document without the white space around it, as kubeadm reads a patch.
// It returns the document itself unless that mends all of its problems.
//
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/util/patches/patches.go
func (s *Source) Trimmed(d *Document) *Document {
	text := strings.TrimSpace(d.Text)
	isFaulty := len(d.Problems) > 0 || d.JSON != nil && d.JSON.NotYAML != nil
	if !isFaulty || slices.ContainsFunc(d.Problems, func(p Problem) bool { return p.Kind != Syntax && p.Kind != Dropped }) {
		return d
	}
	lead, _, _ := strings.Cut(d.Text, text)
	trimmed := s.parse(text, d.FirstLine+CountLines(lead), new(usage))
	if len(trimmed.Problems) > 0 {
		return d
	}
	shift := utf8.RuneCountInString(lead[strings.LastIndexAny(lead, "\r\n")+1:])
	for n := range trimmed.Root.All() {
		for _, pos := range []*Position{&n.Pos, &n.KeyPos} {
			if pos.Line == trimmed.FirstLine {
				pos.Column += shift
			}
		}
	}
	trimmed.Text, trimmed.FirstLine = d.Text, d.FirstLine
	return trimmed
}
