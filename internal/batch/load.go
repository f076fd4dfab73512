package batch

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
)

func (in *source) load(options Options) (File, error) {
	if in.err != nil {
		return File{}, unreadable(in.path, in.err)
	}
	content, err := Read(in.path, options.Stdin)
	if err != nil {
		return File{}, err
	}
	name := in.path
	if name == Stdin {
		name = cmp.Or(options.StdinName, name)
	}
	return File{input.Parse(name, content, in.as), content, in.as}, nil
}

// Read reads a file up to just past the size limit. For "-" it reads stdin, unless that is nil.
func Read(path string, stdin io.Reader) (content []byte, err error) {
	switch {
	case path == "":
		return nil, errors.New("the file's path is empty; check the variable that gives it")
	case path == Stdin && stdin != nil:
		content, err = lint.Read(stdin)
	default:
		content, err = lint.ReadFile(path)
	}
	if err != nil {
		return nil, unreadable(path, err)
	}
	return content, nil
}

func unreadable(path string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("cannot read %s: %w", path, err)
}

// A file's kind is near its top.
const kindWithin = 64 << 10

// isLinted tells a file that is meant for the linter from YAML of other kinds.
func (f File) isLinted() bool {
	file := f.Parsed
	if file.Refusal != nil {
		// One bad byte must not hide a file, so what is left of its text decides.
		file = input.Parse(file.Name, bytes.Map(asciiOnly, f.Content[:min(len(f.Content), kindWithin)]), f.As)
	}
	return file.As != "" || file.HasKnownKind()
}

func asciiOnly(r rune) rune {
	if r == '\n' || r >= ' ' && r <= '~' {
		return r
	}
	return -1
}
