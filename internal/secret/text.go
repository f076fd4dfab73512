package secret

import (
	"net/netip"
	"strings"
)

func isNameLetter(c byte) bool { return isAlphanumeric(c) || c == '-' || c == '_' }

// namedValues finds the values that follow a secret's name on a line, however broken the line is.
func namedValues(line string, isName func(string) bool) []span {
	var spans []span
	done, indent := 0, len(line)-len(strings.TrimLeft(line, " \t-"))
	for start, end := range words(line, isNameLetter) {
		// A name has at least three letters, and a value after it.
		if start < done || end-start < 3 || end+1 >= len(line) {
			continue
		}
		afterName := strings.TrimLeft(line[end:], `"'`)
		rest := strings.TrimLeft(afterName, " \t:=")
		// Without a colon this is a key only at the start of a line. Elsewhere it is prose.
		if between := afterName[:len(afterName)-len(rest)]; between == "" || !strings.ContainsAny(between, ":=") && start > indent {
			continue
		}
		if value := leadingValue(rest); value != "" && value != "true" && value != "false" && isName(line[start:end]) {
			done = len(line) - len(rest) + len(value)
			spans = append(spans, span{done - len(value), done})
		}
	}
	return spans
}

// leadingValue returns the scalar that a text begins with, or the items of its list.
func leadingValue(text string) string {
	ends := ",}"
	switch {
	case text == "" || text[0] == '{' || text[0] == '#':
		return ""
	case text[0] == '[':
		ends = "]"
	case text[0] == '"' || text[0] == '\'':
		if end := strings.IndexByte(text[1:], text[0]); end >= 0 {
			return text[:end+2]
		}
		return text
	}
	if end := strings.IndexAny(text, ends); end >= 0 {
		text = text[:end]
	}
	text, _, _ = strings.Cut(text, " #")
	return strings.TrimRight(text, " \t")
}

// Obscure hides every long word but keys, addresses and a template's variables. It is for lines whose meaning is unknown,
// where any word may be a secret.
func Obscure(line string) string {
	const longWord = 8
	isLetter := func(c byte) bool { return !strings.ContainsRune(" \t\"',:[]{}", rune(c)) }
	return hide(line, isLetter, func(start, end int) bool {
		before := strings.TrimRight(line[:start], " \t-\"'")
		isKey := strings.HasPrefix(strings.TrimLeft(line[end:], `"'`), ":") && (before == "" || strings.HasSuffix(before, "{") || strings.HasSuffix(before, ","))
		address, _, _ := strings.Cut(line[start:end], "/")
		_, notAddress := netip.ParseAddr(address)
		return end-start >= longWord && !isKey && notAddress != nil && !strings.HasSuffix(strings.TrimRight(line[:start], " "), "{{")
	})
}
