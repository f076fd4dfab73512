package input

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// header reads a top-level text such as the kind as Kubernetes does, in any letter case.
// It searches the text of a document that cannot be parsed, so that the others are still judged rightly.
func header(document *yamldoc.Document, key string) string {
	if document.Root == nil {
		return headerInText(document.Text, key)
	}
	for _, entry := range document.Root.Children {
		if strings.EqualFold(entry.Name, key) {
			return entry.Str()
		}
	}
	return ""
}

func headerInText(text, key string) string {
	// A key that is indented more than the first one belongs to something inside, such as the text in a ConfigMap.
	top, rest := -1, text
	for line := range strings.Lines(text) {
		content, fromHere := strings.TrimSpace(line), rest
		if rest = rest[len(line):]; content == "" || content[0] == '#' || strings.HasPrefix(content, "---") || strings.HasPrefix(content, "```") {
			continue
		}
		if top < 0 && content[0] == '{' && !beginsWithMark(content) {
			return headerInBraces(strings.TrimSpace(fromHere), key)
		}
		indent := len(line) - len(strings.TrimLeft(line, " "))
		if top < 0 {
			top = indent
		}
		if value, ok := valueOf(content, key); ok && indent <= top {
			return value
		}
	}
	return ""
}

func headerInBraces(text, key string) string {
	depth := 0
	for i := 0; i < len(text); i++ {
		if depth == 1 && strings.IndexByte("{, \t\n", text[i-1]) >= 0 {
			if value, ok := valueOf(text[i:], key); ok {
				return value
			}
		}
		switch text[i] {
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case '"':
			// A missing quote must not swallow the lines below.
			line, _, _ := strings.Cut(text[i:i+yamldoc.QuoteEnd(text[i:])], "\n")
			i += len(line) - 1
		}
	}
	return ""
}

// valueOf reads the first word of the value, if the text begins with the key. Either may be in quotes.
func valueOf(text, key string) (string, bool) {
	const longestHeader = 200
	rest, isKey := strings.CutPrefix(strings.TrimLeft(text[:min(len(text), longestHeader)], `"'`), key)
	if !isKey {
		return "", false
	}
	rest, hasColon := strings.CutPrefix(strings.TrimLeft(rest, `"' `), ":")
	rest = strings.TrimLeft(rest, "\"' \t\u00a0")
	if end := strings.IndexAny(rest, "\"' \t\r\n,}"); end >= 0 {
		rest = rest[:end]
	}
	return rest, hasColon
}
