package secret

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// remembered has the files that this process has read. Their secrets are worked out only once there is output to mask.
var remembered struct {
	sync.Mutex
	unread []func() *Masker
	all    Masker
}

// Remember keeps a file's secrets out of all that Mask and Writer let out from now on.
func Remember(source *yamldoc.Source, roots ...*yamldoc.Node) {
	remembered.Lock()
	defer remembered.Unlock()
	remembered.unread = append(remembered.unread, func() *Masker { return NewMasker(source, roots...) })
}

func recall() Masker {
	remembered.Lock()
	defer remembered.Unlock()
	if all := &remembered.all; len(remembered.unread) > 0 {
		certain, possible := slices.Clone(all.certain), slices.Clone(all.possible)
		for _, read := range remembered.unread {
			m := read()
			certain, possible = append(certain, m.certain...), append(possible, m.possible...)
		}
		all.certain, all.possible, remembered.unread = newKnown(certain), newKnown(possible), nil
	}
	return remembered.all
}

// Mask hides the remembered secrets, and all that has a secret's shape, in output: a JSON object or lines of text.
func Mask(output []byte) []byte {
	m := recall()
	if bytes.HasPrefix(output, []byte("{")) && json.Valid(output) {
		return m.json(string(output))
	}
	masked := make([]byte, 0, len(output))
	// The end of a colour's code would count as the start of the word after it.
	for i, piece := range strings.Split(string(output), "\x1b[") {
		if i > 0 {
			end := strings.IndexByte(piece, 'm') + 1
			masked, piece = append(append(masked, "\x1b["...), piece[:end]...), piece[end:]
		}
		masked = append(masked, m.Text(piece)...)
	}
	return masked
}

// json masks each string by itself, so that the result is still JSON.
func (m *Masker) json(text string) []byte {
	masked := make([]byte, 0, len(text))
	key := ""
	for start := strings.IndexByte(text, '"'); start >= 0; start = strings.IndexByte(text, '"') {
		literal := text[start : start+yamldoc.QuoteEnd(text[start:])]
		masked, text = append(masked, text[:start]...), text[start+len(literal):]
		value := literal[1 : len(literal)-1]
		if strings.Contains(value, `\`) {
			_ = json.Unmarshal([]byte(literal), &value) // the whole text is valid
		}
		if strings.HasPrefix(text, ":") {
			key = value
		} else if hidden := m.value(key, value); hidden != value {
			encoded, _ := json.Marshal(hidden) // a string always can be
			literal = string(encoded)
		}
		masked = append(masked, literal...)
	}
	return append(masked, text...)
}

// The values of these keys are the user's own names for files and hosts, by which a script or a role finds them again.
var keysOfNames = []string{"file", "backup_file", "template", "host", "hosts"}

// value masks a sentence in full. A single word is data that a script or another module reads, such as a digest or an address,
// and it loses only what is certain to be a secret.
func (m *Masker) value(key, value string) string {
	switch {
	case slices.Contains(keysOfNames, key) || strings.HasPrefix(value, "-----BEGIN CERTIFICATE-----"):
		return value
	case strings.ContainsAny(value, " \n"):
		return m.Text(value)
	}
	return maskCredentials(m.certain.mask(value, false))
}

// Writer masks all that is written to it. It holds back an unfinished line until Flush, so that no secret is cut in two.
type Writer struct {
	To      io.Writer
	pending []byte
}

func (w *Writer) Write(p []byte) (int, error) {
	end := bytes.LastIndexByte(p, '\n') + 1
	var err error
	if end > 0 {
		w.pending = append(w.pending, p[:end]...)
		err = w.Flush()
	}
	w.pending = append(w.pending, p[end:]...)
	return len(p), err
}

// Flush writes what was held back.
func (w *Writer) Flush() (err error) {
	if len(w.pending) > 0 {
		_, err = w.To.Write(Mask(w.pending))
	}
	w.pending = nil
	return err
}
