package systemd

import (
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Word is one argument of a command.
type Word struct {
	Text string
	// Pos is where it begins, and ValuePos what follows its first equals sign.
	Pos, ValuePos yamldoc.Position
	// Unknown tells that a part of it depends on something that only systemd knows.
	Unknown bool
}

// unknownPart stands for such a part. No real argument can hold it.
const unknownPart = "\x00"

func newWord(t text, near yamldoc.Position) Word {
	w := Word{Text: t.String(), Pos: near, ValuePos: near}
	if len(t) > 0 {
		w.Pos, w.ValuePos = t[0].pos, t[min(t.until("=")+1, len(t)-1)].pos
	}
	if !strings.Contains(w.Text, "=") {
		w.ValuePos = w.Pos
	}
	w.Unknown, w.Text = strings.Contains(w.Text, unknownPart), strings.ReplaceAll(w.Text, unknownPart, "")
	return w
}

// split cuts a text at white space and removes its quotes. A unit has C's escapes and has to close its quotes, which ok tells.
// In a variable's value a backslash only protects the next byte.
// https://github.com/systemd/systemd/blob/v252/src/basic/extract-word.c
func split(t text, inUnit bool) (words []text, ok bool) {
	for t = t.skip(whiteSpace); len(t) > 0; t = t.skip(whiteSpace) {
		var word text
		var quote byte
		for len(t) > 0 && (quote != 0 || !t[0].in(whiteSpace)) {
			c := t[0]
			switch t = t[1:]; {
			case c.b == '\\' && inUnit:
				word, t = unescape(word, c, t)
			case c.b == '\\':
				if len(t) > 0 {
					word, t = append(word, t[0]), t[1:]
				}
			case quote == 0 && c.in(`"'`):
				quote = c.b
			case quote != 0 && c.b == quote:
				quote = 0
			default:
				word = append(word, c)
			}
		}
		if quote != 0 && inUnit {
			return words, false
		}
		words = append(words, word)
	}
	return words, true
}

// unescape reads what follows a backslash in a unit. An unknown escape stays as it is written.
func unescape(word text, backslash char, t text) (longer, rest text) {
	const longest = len("U0010ffff")
	head := `\` + t[:min(longest, len(t))].String()
	switch r, wide, tail, err := strconv.UnquoteChar(head, 0); {
	case len(t) > 0 && t[0].in(`"'`):
		return append(word, t[0]), t[1:]
	case len(t) > 0 && t[0].b == 's':
		return append(word, char{' ', backslash.pos}), t[1:]
	case err != nil || r == 0:
		n := min(1, len(t))
		return append(append(word, backslash), t[:n]...), t[n:]
	case wide:
		return append(word, placed(string(r), backslash.pos)...), t[len(head)-len(tail)-1:]
	default:
		return append(word, char{byte(r), backslash.pos}), t[len(head)-len(tail)-1:]
	}
}

// specifiers replaces those such as %H. It fails on one that systemd lacks.
// https://github.com/systemd/systemd/blob/v252/src/core/unit-printf.c
func (s *Service) specifiers(t text) (replaced text, ok bool) {
	prefix := strings.TrimSuffix(s.name, ".service")
	short, _, _ := strings.Cut(s.hostname, ".")
	for i := 0; i < len(t); i++ {
		if t[i].b != '%' || i+1 == len(t) || !t[i+1].in(letters+"0123456789%") {
			replaced = append(replaced, t[i])
			continue
		}
		i++
		value, known := map[byte]string{
			'%': "%", 'n': s.name, 'N': prefix, 'p': prefix, 'P': prefix, 'i': "", 'I': "", 'H': s.hostname, 'l': short,
			'E': "/etc", 't': "/run", 'S': "/var/lib", 'L': "/var/log", 'C': "/var/cache", 'h': "/root", 'u': "root", 'U': "0", 'g': "root", 'G': "0",
		}[t[i].b]
		if !known {
			if value = unknownPart; !t[i].in("aAbBcdDfjJmMoqrRsTvVwWyY") {
				return nil, false
			}
		}
		replaced = append(replaced, placed(value, t[i-1].pos)...)
	}
	return replaced, true
}

// expand replaces the variables in a word of a command. $NAME counts only as a whole word, and is split. ${NAME} is not.
// https://github.com/systemd/systemd/blob/v252/src/basic/env-util.c
func expand(word text, variables map[string]Variable, near yamldoc.Position) []Word {
	if len(word) > 0 && word[0].b == '$' && (len(word) == 1 || !word[1].in("{$")) {
		return variables[word[1:].String()].Words()
	}
	var whole text
	for len(word) > 0 && len(whole) <= MaxSize {
		end := len(word)
		if len(word) > 1 && word[:2].String() == "${" {
			end = word.until("}")
		}
		switch {
		case end < len(word):
			name := word[2:end].String()
			if strings.Contains(name, ":") {
				whole = append(whole, word[:end+1]...) // a shell's ${NAME:-default} means nothing here
			}
			whole, word = append(whole, variables[name].value...), word[end+1:]
		case len(word) > 1 && word[:2].String() == "${":
			whole, word = append(whole, word...), nil
		case len(word) > 1 && word[:2].String() == "$$":
			whole, word = append(whole, word[0]), word[2:]
		default:
			whole, word = append(whole, word[0]), word[1:]
		}
	}
	return []Word{newWord(whole, near)}
}
