package batch

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
)

func (s *source) load(options Options) (File, error) {
	if s.err != nil {
		return File{}, unreadable(s.path, s.err)
	}
	content, err := Read(s.path, options.Stdin)
	if err != nil {
		return File{}, err
	}
	name := s.path
	if name == Stdin {
		name = cmp.Or(options.StdinName, name)
	}
	return File{input.ParseBriefly(name, content, s.as), content, s.as}, nil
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
