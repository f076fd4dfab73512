package yamldoc

import (
	"bytes"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// Source is the text of a file.
type Source struct {
	// Text is UTF-8, without a byte-order mark.
	Text string
	// UTF16 tells how the file was saved: some readers take it and some do not.
	UTF16 bool

	// marked tells that the file begins with a byte-order mark.
	marked bool
	// lines are split when they are first wanted, which whoever masks output may do beside the linter.
	lines []string
	split sync.Once
}

// NewSource checks that a file is text, and within the limits that can be told without parsing it.
func NewSource(content []byte) (*Source, *Problem) {
	if len(content) > MaxSize {
		return &Source{}, &Problem{Kind: TooLarge, Pos: Position{Line: 1, Column: 1}}
	}
	source := &Source{UTF16: bytes.HasPrefix(content, []byte("\xff\xfe")) || bytes.HasPrefix(content, []byte("\xfe\xff"))}
	if source.UTF16 {
		// The decoder replaces what it cannot read, and so returns no error.
		content, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(content)
	}
	source.Text = strings.TrimPrefix(string(content), "\ufeff")
	source.marked = source.UTF16 || len(source.Text) < len(content)
	if kind := pastLimit(source.Text); kind != 0 {
		return &Source{}, &Problem{Kind: kind, Pos: Position{Line: 1, Column: 1}}
	}
	if problem := firstNonText(source.Text); problem != nil {
		return &Source{}, problem
	}
	return source, nil
}

// firstNonText finds what the YAML reader refuses without saying where.
func firstNonText(text string) *Problem {
	pos := Position{Line: 1}
	for offset, r := range text {
		pos.Column++
		switch {
		case r == '\n':
			pos = Position{Line: pos.Line + 1}
		case r >= ' ' && r <= '~', r == '\t', r == '\r', r == 0x85:
		case r == utf8.RuneError && !strings.HasPrefix(text[offset:], "\ufffd"):
			return &Problem{Kind: NotText, Pos: pos, Detail: "a byte that is not UTF-8"}
		case r == 0:
			return &Problem{Kind: NotText, Pos: pos, Detail: "a NUL byte"}
		case r < 0xa0 || r == 0xfffe || r == 0xffff:
			return &Problem{Kind: NotText, Pos: pos, Detail: "a control character"}
		}
	}
	return nil
}

// At returns a position in this file.
func (s *Source) At(line, column int) Position { return Position{line, column, s} }

// Lines returns the lines without their ends, numbered as the YAML reader numbers them.
func (s *Source) Lines() []string {
	s.split.Do(func() {
		text := strings.ReplaceAll(s.Text, "\r\n", "\n")
		for _, end := range rareLineEnds {
			text = strings.ReplaceAll(text, end, "\n")
		}
		s.lines = strings.Split(text, "\n")
	})
	return s.lines
}

// Line returns a line by its number, and "" past the end.
func (s *Source) Line(number int) string {
	if lines := s.Lines(); number >= 1 && number <= len(lines) {
		return lines[number-1]
	}
	return ""
}

var rareLineEnds = []string{"\r", "\u0085", "\u2028", "\u2029"}

// CountLines counts the line ends in a text, as the YAML reader does.
func CountLines(text string) int {
	n := strings.Count(text, "\n") - strings.Count(text, "\r\n")
	for _, end := range rareLineEnds {
		n += strings.Count(text, end)
	}
	return n
}

// startOfLine returns the position of a line's first character that is not a space.
func (s *Source) startOfLine(number int) Position {
	line := s.Line(number)
	return s.At(number, len(line)-len(strings.TrimLeft(line, " "))+1)
}
