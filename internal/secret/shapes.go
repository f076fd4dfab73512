package secret

import (
	"iter"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// MaskShapes hides what has the shape of a secret wherever it stands: bootstrap tokens, keys in hex or base64,
// and credentials in addresses, flags and headers.
func MaskShapes(text string) string {
	text = maskCredentials(text)
	if strings.Contains(text, "earer ") || strings.Contains(text, "asic ") {
		text = authorization().ReplaceAllString(text, "${1} "+Hidden)
	}
	text = hide(text, isBase64Digit, func(start, end int) bool {
		return end-start >= 22 && strings.HasPrefix(text[end:], "==") || end-start >= 43 && strings.HasPrefix(text[end:], "=")
	})
	return hide(text, isAlphanumeric, func(start, end int) bool { return isHexKey(text, start, end) })
}

// maskCredentials hides the shapes that no digest or other public data has.
func maskCredentials(text string) string {
	text = hideSpans(text, userParts(text, " \t\n"))
	if strings.Contains(text, "=") {
		text = hideSpans(text, assignedSecrets(text))
	}
	return hide(text, isAlphanumeric, func(start, end int) bool { return isTokenSecret(text, start, end) })
}

// assignedSecrets finds the values of --password=..., of PASSWORD=... and of a URL's ?key=... .
func assignedSecrets(text string) (spans []span) {
	for start, end := range words(text, isNameLetter) {
		if !strings.HasPrefix(text[end:], "=") || len(spans) > 0 && start < spans[len(spans)-1].end {
			continue
		}
		name, inURL := strings.ToLower(text[start:end]), start > 0 && (text[start-1] == '?' || text[start-1] == '&')
		signsURL := inURL && (strings.HasSuffix(name, "key") || name == "sig" || strings.HasSuffix(name, "signature"))
		if !IsName(name) && !signsURL {
			continue
		}
		value := strings.TrimLeft(text[end+1:], `"'`)
		from := len(text) - len(value)
		if stop := strings.IndexAny(value, " \t\n&'\","); stop >= 0 {
			value = value[:stop]
		}
		// A feature gate may end in Token.
		if _, err := strconv.ParseBool(value); value != "" && err != nil {
			spans = append(spans, span{from, from + len(value)})
		}
	}
	return spans
}

var authorization = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b([Bb]earer|[Bb]asic) [\w+/=.~-]{8,}`) })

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
	var spans []span
	for start, end := range words(text, isLetter) {
		if isSecret(start, end) {
			spans = append(spans, span{start, end})
		}
	}
	return hideSpans(text, spans)
}

// span is a stretch of a text, in bytes.
type span struct{ start, end int }

// hideSpans takes spans in the order of their starts. They may overlap, and reach past the text.
func hideSpans(text string, spans []span) string {
	if len(spans) == 0 {
		return text
	}
	var out strings.Builder
	done := 0
	for _, s := range spans {
		if s.start >= done && s.start < len(text) {
			out.WriteString(text[done:s.start] + Hidden)
		} else if s.start >= len(text) {
			break
		}
		done = max(done, min(s.end, len(text)))
	}
	return out.String() + text[done:]
}
