package report

import (
	"io"
	"os"

	"golang.org/x/term"

	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
)

// Style is what an output can show.
type Style struct{ Terminal, Colour bool }

// StyleOf gives a terminal excerpts and, unless NO_COLOR is set, colour.
func StyleOf(w io.Writer) Style {
	if masking, ok := w.(*secret.Writer); ok {
		w = masking.To
	}
	file, ok := w.(*os.File)
	// Ansible's `ssh -tt` gives the modules a terminal, but the hook's own output is a pipe.
	terminal := ok && term.IsTerminal(int(file.Fd()))
	return Style{Terminal: terminal, Colour: terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// Colour is the parameters of an ANSI escape code.
type Colour string

// The colours.
const (
	Bold   Colour = "1"
	Red    Colour = "1;31"
	Green  Colour = "1;32"
	Yellow Colour = "1;33"
	Blue   Colour = "1;34"
)

// Paint colours text if the output has colour.
func (s Style) Paint(colour Colour, text string) string {
	if !s.Colour {
		return text
	}
	return "\x1b[" + string(colour) + "m" + text + "\x1b[0m"
}
