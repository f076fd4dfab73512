package origin

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// phrase is a text without its case and punctuation, which filters and YAML change on the way from a variable to a file.
type phrase []string

func phraseOf(text string) phrase {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !isWordLetter(r) })
}

func isWordLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func (p phrase) has(part phrase) bool {
	for i := 0; len(part) > 0 && i+len(part) <= len(p); i++ {
		if slices.Equal(p[i:i+len(part)], part) {
			return true
		}
	}
	return false
}

func (p phrase) overlaps(other phrase) bool { return p.has(other) || other.has(p) }

// quoted returns what a message quotes.
func quoted(message string) (found []string) {
	for _, match := range quotation().FindAllStringSubmatch(message, -1) {
		found = append(found, match[2])
	}
	return found
}

// fault is the text that a finding is about.
type fault struct {
	// named has those parts of the text that the message names, such as one gate of many.
	named        []phrase
	text         phrase
	line, around phrase
}

func newFault(text, line, around string, names ...string) fault {
	f := fault{text: phraseOf(text), line: phraseOf(line), around: phraseOf(around)}
	for _, name := range names {
		if f.text.overlaps(phraseOf(name)) {
			f.named = append(f.named, phraseOf(name))
		}
	}
	return f
}

// How well an entry fits a fault.
const (
	unrelated = iota
	byItsKey
	inTheText
	inTheMessage
)

// fit is how well an entry explains a fault. detail tells apart the entries of one grade.
type fit struct {
	grade, detail, entry int
	// tied tells that an entry on another line fits as well.
	tied bool
}

func (f fault) bestFit(d *Definition) fit {
	best := fit{entry: -1}
	for i, entry := range d.Entries {
		next := f.fit(entry)
		switch order := cmp.Or(next.grade-best.grade, next.detail-best.detail); {
		case order > 0:
			best, best.entry = next, i
		case order == 0 && best.entry >= 0 && entry.Line != d.Entries[best.entry].Line:
			best.tied = true
		}
	}
	return best
}

func (f fault) fit(entry Entry) (result fit) {
	key, text := phraseOf(entry.Key), phraseOf(entry.Text)
	switch {
	case slices.ContainsFunc(f.named, func(name phrase) bool { return name.overlaps(text) || name.overlaps(key) }):
		result.grade = inTheMessage
	case f.text.overlaps(text) || f.text.overlaps(key):
		result.grade = inTheText
	case f.line.has(key):
		result.grade = byItsKey
	default:
		return result
	}
	isExactly := func(p phrase) bool { return len(p) > 0 && (slices.Equal(p, text) || slices.Equal(p, key)) }
	for _, holds := range []bool{
		isExactly(f.text) || slices.ContainsFunc(f.named, isExactly),
		slices.ContainsFunc(f.named, func(name phrase) bool { return text.has(name) || key.has(name) }),
		f.line.has(key), f.line.has(text), f.around.has(key), f.around.has(text),
	} {
		if holds {
			result.detail++
		}
	}
	return result
}
