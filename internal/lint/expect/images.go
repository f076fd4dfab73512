package expect

import "strings"

// IsRepository reports whether a text names a repository of images, with no tag.
// The library for this compiles regular expressions at start-up that take longer than a whole lint.
func IsRepository(repository string) bool {
	parts := strings.Split(repository, "/")
	for i, part := range parts {
		if !isPathPart(part) && (i > 0 || !isRegistry(part)) {
			return false
		}
	}
	return true
}

func isRegistry(registry string) bool {
	host := registry
	if colon := strings.LastIndexByte(registry, ':'); colon >= 0 && colon+1 < len(registry) && strings.Trim(registry[colon+1:], "0123456789") == "" {
		host = registry[:colon]
	}
	if address, ok := strings.CutPrefix(host, "["); ok {
		address, closed := strings.CutSuffix(address, "]")
		return closed && address != "" && strings.Trim(address, "0123456789abcdefABCDEF:") == ""
	}
	for label := range strings.SplitSeq(host, ".") {
		if !IsWord(label, Alphanumerics, "-") {
			return false
		}
	}
	return true
}

func isPathPart(part string) bool {
	for joiner := range strings.FieldsFuncSeq(part, func(r rune) bool { return strings.ContainsRune(LowerAlphanumerics, r) }) {
		if joiner != "." && joiner != "_" && joiner != "__" && strings.Trim(joiner, "-") != "" {
			return false
		}
	}
	return IsWord(part, LowerAlphanumerics, "._-")
}
