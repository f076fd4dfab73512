package secret

import (
	"iter"
	"regexp"
	"strings"
	"sync"
)

// MaskShapes hides what has the shape of a secret wherever it stands: bootstrap tokens, keys in hex or base64,
// and credentials in URLs and headers. Use it on text from anywhere, such as another program's error.
func MaskShapes(text string) string {
	if strings.Contains(text, "@") {
		text = urlPassword().ReplaceAllString(text, "${1}"+Hidden+"@")
	}
	if strings.Contains(text, "=") && strings.ContainsAny(text, "?&") {
		text = urlParameter().ReplaceAllString(text, "${1}"+Hidden)
	}
	if lower := strings.ToLower(text); strings.Contains(lower, "bearer ") || strings.Contains(lower, "basic ") {
		text = authorization().ReplaceAllString(text, "${1} "+Hidden)
	}
	text = hide(text, isBase64Digit, func(start, end int) bool {
		return end-start >= 22 && strings.HasPrefix(text[end:], "==") || end-start >= 43 && strings.HasPrefix(text[end:], "=")
	})
	return hide(text, isAlphanumeric, func(start, end int) bool { return isHexKey(text, start, end) || isTokenSecret(text, start, end) })
}

var (
	urlPassword   = lazily(`(://[^/\s:@]*:)[^\s'"]*@`)
	urlParameter  = lazily(`(?i)([?&][\w-]*(?:token|secret|password|key|sig|signature)=)[^\s&'"]+`)
	authorization = lazily(`(?i)\b(bearer|basic) [\w+/=.~-]{8,}`)
)

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

const digits = "0123456789"

// isHexKey leaves digests alone: they are public, and the user needs to see which one is wrong.
func isHexKey(text string, start, end int) bool {
	word := text[start:end]
	mostlyHex := len(word) >= 32 && (strings.Trim(word[:32], digits+"abcdefABCDEF") == "" || strings.Trim(word[len(word)-32:], digits+"abcdefABCDEF") == "")
	return mostlyHex && !strings.HasSuffix(text[:start], "sha256:")
}

// isTokenSecret recognises the part of a bootstrap token after the dot, also when it is a character off.
// Field paths such as apply.imagePullPolicy are of the same size, and have capitals but no digits.
func isTokenSecret(text string, start, end int) bool {
	word := text[start:end]
	if len(word) < 15 || len(word) > 17 || start < 6 || text[start-1] != '.' || strings.ToLower(word) != word && !strings.ContainsAny(word, digits) {
		return false
	}
	id := 0
	for id < start-1 && isAlphanumeric(text[start-2-id]) {
		id++
	}
	inDomainName := end+1 < len(text) && text[end] == '.' && isAlphanumeric(text[end+1])
	return id >= 5 && id <= 7 && !inDomainName
}

func isAlphanumeric(c byte) bool {
	return c >= '0' && c <= '9' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
}

func isBase64Digit(c byte) bool { return isAlphanumeric(c) || c == '+' || c == '/' }

// words yields the bounds of each run of letters.
func words(text string, isLetter func(byte) bool) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for start := 0; start < len(text); start++ {
			end := start
			for end < len(text) && isLetter(text[end]) {
				end++
			}
			if end > start && !yield(start, end) {
				return
			}
			start = end
		}
	}
}

// hide replaces the words that isSecret picks.
func hide(text string, isLetter func(byte) bool, isSecret func(start, end int) bool) string {
	var spans [][2]int
	for start, end := range words(text, isLetter) {
		if isSecret(start, end) {
			spans = append(spans, [2]int{start, end})
		}
	}
	return hideSpans(text, spans)
}

func hideSpans(text string, spans [][2]int) string {
	if len(spans) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, span := range spans {
		out.WriteString(text[done:span[0]] + Hidden)
		done = span[1]
	}
	return out.String() + text[done:]
}
