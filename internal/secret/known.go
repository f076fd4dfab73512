package secret

import (
	"slices"
	"sort"
	"strings"
)

// Shorter secrets would garble other words, so they are hidden only at their own place.
const shortestSecret = 6

// known is a sorted set of secrets. A strings.Replacer would take a hundred times their memory.
type known []string

func newKnown(secrets []string) known {
	secrets = slices.DeleteFunc(secrets, func(s string) bool { return len(s) < shortestSecret })
	slices.Sort(secrets)
	return slices.Compact(secrets)
}

// mask hides the secrets in a text. With wholeWords it leaves those that are only part of a word.
func (k known) mask(text string, wholeWords bool) string {
	var spans []span
	splitsWord := func(at int) bool {
		return wholeWords && at > 0 && at < len(text) && isAlphanumeric(text[at-1]) && isAlphanumeric(text[at])
	}
	for start := 0; len(k) > 0 && start+shortestSecret <= len(text); start++ {
		if splitsWord(start) {
			continue
		}
		if end := start + k.lengthAtStart(text[start:]); end > start && !splitsWord(end) {
			spans, start = append(spans, span{start, end}), end-1
		}
	}
	return hideSpans(text, spans)
}

// lengthAtStart returns the length of the longest secret that a text begins with, or of the part of one that a message has cut short.
func (k known) lengthAtStart(text string) int {
	after := sort.SearchStrings(k, text)
	for _, neighbour := range k[max(after-1, 0):min(after+1, len(k))] {
		if shared := sharedLength(neighbour, text); shared >= shortestSecret && strings.HasPrefix(text[shared:], "...") {
			return shared
		}
	}
	for len(text) >= shortestSecret {
		i, found := slices.BinarySearch(k, text)
		if found {
			return len(text)
		} else if i == 0 {
			break
		}
		text = text[:sharedLength(k[i-1], text)]
	}
	return 0
}

func sharedLength(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
