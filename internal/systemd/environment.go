package systemd

import (
	"strings"
	"unicode/utf8"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Variable is one assignment.
type Variable struct {
	Name  string
	Pos   yamldoc.Position
	value text
}

// Words returns what $NAME becomes on a command line.
func (v Variable) Words() []Word {
	parts, _ := split(v.value, false)
	words := make([]Word, len(parts))
	for i, part := range parts {
		words[i] = newWord(part, v.Pos)
	}
	return words
}

// ParseEnvironment reads a file that EnvironmentFile= names. It looks like a shell's, but knows no export and expands nothing.
// https://github.com/systemd/systemd/blob/v252/src/basic/env-file.c
func ParseEnvironment(path, content string) *File {
	f, rest := open(path, content)
	if strings.Contains(content, "\x00") {
		f.Faults = append(f.Faults, Fault{Kind: NotText, Pos: f.Source.At(1, 1)})
		return f
	}
	for rest = rest.skip(whiteSpace); len(rest) > 0; rest = rest.skip(whiteSpace) {
		isMarked := strings.HasPrefix(content, byteOrderMark) && rest[0].pos.Line == 1
		line := rest[:rest.until("\r\n")]
		name, _, isAssignment := line.cut()
		if rest[0].in("#;") || !isAssignment {
			if rest = rest[len(line):]; !line[0].in("#;") {
				f.fault(NoAssignment, line)
			}
			continue
		}
		start := rest
		variable := Variable{Name: name.trim().String(), Pos: line[0].pos}
		variable.value, rest = f.readValue(rest[len(name)+1:])
		switch whole := start[:len(start)-len(rest)]; {
		case !utf8.ValidString(whole.String()):
			f.fault(NotText, whole)
		case isMarked:
			f.fault(ByteOrderMark, whole)
		case !isName(variable.Name):
			f.fault(BadName, whole)
		default:
			f.Variables = append(f.Variables, variable)
		}
	}
	return f
}

func isName(name string) bool {
	const digits = "0123456789"
	return name != "" && !strings.Contains(digits, name[:1]) && strings.Trim(name, letters+digits+"_") == ""
}

const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// readValue reads quoted parts, and then plain text up to the end of the line. In plain text a quote is an ordinary sign.
func (f *File) readValue(t text) (value, rest text) {
	for t = t.skip(" \t"); len(t) > 0 && t[0].in(`"'`); t = t.skip(" \t") {
		value, t = f.readQuoted(value, t)
	}
	kept := len(value)
	for ; len(t) > 0 && !t[0].in("\r\n"); t = t[1:] {
		if t[0].b == '\\' {
			f.noteCarriageReturn(t)
			if t = t[1:]; len(t) == 0 {
				return value, nil
			} else if !t[0].in("\r\n") {
				value = append(value, t[0])
			}
			kept = len(value)
		} else if value = append(value, t[0]); !t[0].in(whiteSpace) {
			kept = len(value)
		}
	}
	return value[:kept], t
}

func (f *File) readQuoted(value, t text) (longer, rest text) {
	quote := t[0].b
	for i := 1; i < len(t); i++ {
		switch {
		case t[i].b == quote:
			return value, t[i+1:]
		case t[i].b != '\\' || quote == '\'' || i+1 == len(t):
			value = append(value, t[i])
		case t[i+1].b == '\n':
			i++
		case t[i+1].in("\"\\`$"):
			i++
			value = append(value, t[i])
		default:
			f.noteCarriageReturn(t[i:])
			value = append(value, t[i])
		}
	}
	f.fault(OpenQuote, t)
	return value, nil
}

func (f *File) noteCarriageReturn(fromBackslash text) {
	if len(fromBackslash) > 2 && fromBackslash[1:3].String() == "\r\n" {
		f.fault(CarriageReturn, fromBackslash[:1])
	}
}
