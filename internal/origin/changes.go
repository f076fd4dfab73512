package origin

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
)

// AmongChanges is for a role whose own text and defaults are known to work. If the cause is not a variable that the
// user has changed, it looks for those that had a part in the finding, the nearest first.
func (c Cause) AmongChanges(found *finding.Finding) Cause {
	if c.Names((*Definition).IsChange) {
		return c
	}
	f := c.file
	changes := func(all []*Definition) []*Definition { return filter(all, (*Definition).IsChange) }
	guards := changes(f.guardsOf(c.pieces))
	// A line such as "key: {{ value }}" is often written only if the value is defined.
	beside := filter(changes(f.sourcesOf(f.piecesIn(f.lines(found.Line, found.Line+1)))), func(d *Definition) bool { return slices.Contains(guards, d) })
	suspects := [][]*Definition{changes(f.sourcesOf(c.pieces)), beside, changes(f.mentionedIn(found))}
	// A warning about the role's own text stays the role's, whatever has switched that text on.
	if found.Severity == finding.Error || len(c.Candidates) > 0 {
		suspects = append(suspects, guards)
	}
	if found.Severity == finding.Error {
		suspects = append(suspects, changes(f.sourcesOf(f.piecesIn(f.lines(found.Line, found.Line)))))
	}
	for _, some := range suspects {
		switch len(some) {
		case 0:
			continue
		case 1:
			c.Definition, c.Entry, c.Candidates = some[0], -1, nil
		default:
			c.Definition, c.Entry, c.Candidates = nil, -1, some
		}
		break
	}
	return c
}

// mentionedIn returns the sources of the other settings that a finding speaks of, by their key or by a telling value.
func (f *File) mentionedIn(found *finding.Finding) []*Definition {
	message := phraseOf(found.Message + " " + found.Hint)
	return f.sourcesOf(filter(f.piecesIn(span{0, len(f.Text)}), func(p piece) bool {
		if len(p.Sources) == 0 {
			return false
		}
		lines := f.Text[strings.LastIndexByte(f.Text[:p.start], '\n')+1 : p.end]
		for line := range strings.Lines(lines) {
			key, value, _ := strings.Cut(line, ":")
			if isTelling(key) && message.has(phraseOf(key)) || isTelling(value) && message.has(phraseOf(value)) {
				return true
			}
		}
		return false
	}))
}

// isTelling reports whether a message is unlikely to hold a text by chance, as it might "name", "true" or "1".
func isTelling(text string) bool {
	words := phraseOf(text)
	isCamelCase := len(words) == 1 && strings.ToLower(text) != text && words[0] != "true" && words[0] != "false"
	return len(words) > 1 || isCamelCase || len(words) == 1 && len(words[0]) > 1 && strings.ContainsAny(text, "0123456789")
}
