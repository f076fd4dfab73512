package input

import "strings"

// IsTextForPath reports whether what was given as a path is the text of a file, as a lookup or $(cat FILE) gives it.
// An error must not repeat such a path, since no masker knows its secrets.
func IsTextForPath(path string) bool {
	if strings.Contains(path, "\n") {
		return strings.ContainsAny(path, ":=")
	}
	return strings.HasPrefix(path, "{") && strings.Contains(path, ":") || strings.Contains(path, ": ") && !strings.HasPrefix(path, "/") && !strings.Contains(path, ".y")
}
