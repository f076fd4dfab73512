package yamldoc

import (
	"strings"
	"unicode/utf8"
)

// End returns the place just past what a finding at pos marks: the text if that stands there, else a quoted scalar,
// else the rest of the line. It is on the same line, so that an editor underlines no more than that.
func (s *Source) End(pos Position, text string) Position {
	// Counting characters along a long line for each of many findings would take quadratic time.
	const longestLine = 4096
	line := s.Line(pos.Line)
	if len(line) > longestLine {
		pos.Column += max(utf8.RuneCountInString(text[:min(len(text), longestLine)]), 1)
		return pos
	}
	runes := []rune(line)
	rest := string(runes[min(pos.Column-1, len(runes)):])
	switch {
	case rest == "":
	case text != "" && strings.HasPrefix(rest, text):
		rest = text
	case rest[0] == '"' || rest[0] == '\'':
		rest = rest[:QuoteEnd(rest)]
	default:
		rest, _, _ = strings.Cut(rest, " #")
	}
	pos.Column += utf8.RuneCountInString(strings.TrimRight(rest, " \t"))
	return pos
}

// QuoteEnd returns the length of the quoted scalar that a text begins with, or of the whole text if the quote is never closed.
func QuoteEnd(text string) int {
	quote := text[0]
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case quote == '"' && c == '\\', quote == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case c == quote:
			return i + 1
		}
	}
	return len(text)
}
