// Package rewrite mends and migrates files by editing their text, so that comments, order and line ends stay.
//
// Each edit is made twice: to the text, and to the parsed tree. A result counts only if the new text parses to that tree.
package rewrite

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"golang.org/x/text/encoding/unicode"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Result is a file after a rewrite.
type Result struct {
	Content []byte
	Changes []Change
}

// Change says what was done at one place. Its text holds no secret.
type Change struct {
	Line int `json:"line"`
	// Rule is the one whose finding was mended. A migration has none.
	Rule    string `json:"rule,omitempty"`
	Path    string `json:"path"`
	Message string `json:"message"`
	// Edit says what was written in place of the fault. A migration has none.
	Edit string `json:"edit,omitempty"`
	// NowInEffect tells that the setting was being dropped, so the cluster will now behave differently.
	NowInEffect bool `json:"now_in_effect,omitempty"`
}

// Input is a file to rewrite. As is what the user says it is, for one with no kind.
type Input struct {
	Name, As string
	Content  []byte
}

func (in Input) with(content []byte) Input { return Input{in.Name, in.As, content} }

func (in Input) parse() *input.File { return input.ParseBriefly(in.Name, in.Content, in.As) }

var errUnsafe = errors.New("it is written in a form that cannot be edited without changing other settings")

// draft collects edits to a file. Its tree and offsets stay those of the input until commit.
type draft struct {
	*text
	input   Input
	file    *input.File
	splices []splice
	// effects make the tree say what the new text is meant to.
	effects []func()
	// removed counts the children that each collection loses.
	removed map[*yamldoc.Node]int
}

// mostValues is below the linter's limit, since a rewrite parses and lints its file several times over.
const mostValues = 20_000

func checkSize(file *input.File) error {
	if file.Values() > mostValues {
		return fmt.Errorf("it has more than %d values, which is too many to rewrite", mostValues)
	}
	return nil
}

// checkEditable refuses a file that cannot be parsed, since no edit to it could be checked.
func checkEditable(file *input.File) error {
	if file.Refusal != nil {
		return errors.New("it is not text, or is too large")
	}
	for _, part := range file.Parts {
		if part.Root == nil {
			return fmt.Errorf("line %d cannot be read as YAML", part.Problems[len(part.Problems)-1].Pos.Line)
		}
	}
	return nil
}

// newDraft takes over an input's parsed file, which has to be editable.
func newDraft(in Input, file *input.File) *draft {
	return &draft{text: newText(file.Source), input: in, file: file, removed: map[*yamldoc.Node]int{}}
}

func (d *draft) replace(start, end int, with string) {
	d.splices = append(d.splices, splice{start, end, with})
}

func (d *draft) insert(offset int, what string) { d.replace(offset, offset, what) }

func (d *draft) expect(effect func()) { d.effects = append(d.effects, effect) }

func (d *draft) part(kind string) *input.Part { return partOf(d.file, kind) }

// partOf returns the first document of a kind, or nil.
func partOf(file *input.File, kind string) *input.Part {
	if i := slices.IndexFunc(file.Parts, func(p input.Part) bool { return p.Kind == kind }); i >= 0 {
		return &file.Parts[i]
	}
	return nil
}

// commit returns a draft of the edited file, once that is shown to hold the intended settings and no others. It uses up the draft.
func (d *draft) commit() (*draft, error) {
	edited, ok := d.apply(d.splices)
	if !ok || !bytes.Equal(encodeLike(d.input.Content, d.all), d.input.Content) {
		return nil, errUnsafe
	}
	for _, effect := range d.effects {
		effect()
	}
	output := d.input.with(encodeLike(d.input.Content, edited))
	reread := output.parse()
	if reread.Refusal != nil {
		return nil, errors.New("the result would be too large")
	}
	if checkEditable(reread) != nil || addsTo(problems(d.file), problems(reread)) || !reflect.DeepEqual(settings(d.file), settings(reread)) {
		return nil, errUnsafe
	}
	return newDraft(output, reread), nil
}

// settings returns the values of the documents that are not empty, without the nodes that were removed.
func settings(file *input.File) []any {
	var documents []any
	for _, root := range file.Roots() {
		for n := range root.All() {
			n.Children = slices.DeleteFunc(n.Children, func(child *yamldoc.Node) bool { return child.Kind == yamldoc.Absent })
		}
		if root.Kind != yamldoc.Null {
			documents = append(documents, root.Value())
		}
	}
	return documents
}

func problems(file *input.File) map[yamldoc.ProblemKind]int {
	counts := map[yamldoc.ProblemKind]int{}
	for _, part := range file.Parts {
		if part.JSON != nil && part.JSON.NotJSON != nil {
			counts[yamldoc.Syntax]++
		}
		for _, problem := range part.Problems {
			counts[problem.Kind]++
		}
	}
	return counts
}

// addsTo reports whether any count has grown.
func addsTo[Key comparable](before, after map[Key]int) bool {
	for key, count := range after {
		if count > before[key] {
			return true
		}
	}
	return false
}

// encodeLike gives text the encoding and byte-order mark of the original.
func encodeLike(original []byte, text string) []byte {
	order := unicode.LittleEndian
	switch {
	case bytes.HasPrefix(original, []byte("\ufeff")):
		return []byte("\ufeff" + text)
	case bytes.HasPrefix(original, []byte("\xfe\xff")):
		order = unicode.BigEndian
	case !bytes.HasPrefix(original, []byte("\xff\xfe")):
		return []byte(text)
	}
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes([]byte(text)) // UTF-16 holds every character
	return encoded
}
