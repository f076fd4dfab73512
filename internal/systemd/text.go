// Package systemd works out the command line of a service from its unit and its environment files, as systemd does.
// Every word keeps the place where it is written. The package does no I/O.
package systemd

import (
	"strings"
	"unicode/utf8"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// MaxSize bounds a file. The kernel takes no variable or argument of even half this size.
const MaxSize = 256 << 10

const (
	byteOrderMark = "\ufeff"
	whiteSpace    = " \t\r\n"
)

// File is a unit, a drop-in or an environment file.
type File struct {
	Path   string
	Source *yamldoc.Source
	// Variables are the assignments of an environment file, in order.
	Variables []Variable
	// Faults are the places that systemd does not take as they are probably meant.
	Faults []Fault
}

// FaultKind is a way in which a line goes wrong.
type FaultKind int

// The kinds of fault. With the first four, systemd passes over the text.
const (
	// NoAssignment is a line, or a word of Environment=, with no name before an equals sign.
	NoAssignment FaultKind = iota
	// BadName is a variable's name with other signs than letters, digits and underscores, as after "export".
	BadName
	// ByteOrderMark makes the first name of an environment file a bad one.
	ByteOrderMark
	// BadSyntax is a quote, an escape or a specifier that systemd cannot read.
	BadSyntax
	// OpenQuote takes the rest of an environment file into one value.
	OpenQuote
	// CarriageReturn stands between a backslash and the end of its line, which is then not continued.
	CarriageReturn
	// NotText is a file that systemd refuses, and TooLarge one past MaxSize.
	NotText
	TooLarge
)

// Fault is one place that goes wrong.
type Fault struct {
	Kind FaultKind
	Pos  yamldoc.Position
	// Text is what systemd passes over.
	Text string
}

func (f *File) fault(kind FaultKind, at text) {
	f.Faults = append(f.Faults, Fault{kind, at[0].pos, at.String()})
}

// char is a byte with the place where it is written.
type char struct {
	b   byte
	pos yamldoc.Position
}

type text []char

// open makes a file of some content, and returns its text without a byte-order mark.
func open(path, content string) (*File, text) {
	f := &File{Path: path, Source: new(yamldoc.Source)}
	if len(content) > MaxSize {
		f.Faults = []Fault{{Kind: TooLarge, Pos: f.Source.At(1, 1)}}
		return f, nil
	}
	content = strings.TrimPrefix(content, byteOrderMark)
	f.Source.Text = strings.ToValidUTF8(content, "?")
	chars, pos := make(text, len(content)), f.Source.At(1, 0)
	for i, b := range []byte(content) {
		if utf8.RuneStart(b) {
			pos.Column++
		}
		chars[i] = char{b, pos}
		if b == '\n' || b == '\r' && !strings.HasPrefix(content[i+1:], "\n") {
			pos.Line, pos.Column = pos.Line+1, 0
		}
	}
	return f, chars
}

// placed gives every byte of a string one position.
func placed(s string, pos yamldoc.Position) text {
	chars := make(text, len(s))
	for i := range chars {
		chars[i] = char{s[i], pos}
	}
	return chars
}

func (t text) String() string {
	bytes := make([]byte, len(t))
	for i, c := range t {
		bytes[i] = c.b
	}
	return string(bytes)
}

func (c char) in(set string) bool { return strings.IndexByte(set, c.b) >= 0 }

// until returns the index of the first byte that is in a set, or the length.
func (t text) until(set string) int {
	for i, c := range t {
		if c.in(set) {
			return i
		}
	}
	return len(t)
}

func (t text) skip(set string) text {
	for len(t) > 0 && t[0].in(set) {
		t = t[1:]
	}
	return t
}

func (t text) trim() text {
	for t = t.skip(whiteSpace); len(t) > 0 && t[len(t)-1].in(whiteSpace); {
		t = t[:len(t)-1]
	}
	return t
}

// cut splits the text at its first equals sign.
func (t text) cut() (before, after text, found bool) {
	if i := t.until("="); i < len(t) {
		return t[:i], t[i+1:], true
	}
	return t, nil, false
}
