package role

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// store keeps what the steps hand to each other, in a private directory on the controller.
// In Ansible's variables, every host's task would have to go through the results of all hosts.
// The first error sticks, so that a step can ask for it once at its end.
type store struct {
	dir string
	err error
}

// entry is one kind of thing to keep. There is one of each for every host, or just one under the name "".
type entry[T any] string

func (e entry[T]) path(s *store, name string) string {
	// A host's name may hold anything.
	return filepath.Join(s.dir, fmt.Sprintf("%s-%.12x", e, sha256.Sum256([]byte(name))))
}

// get returns nil for what was never put.
func (e entry[T]) get(s *store, name string) *T {
	text, err := os.ReadFile(e.path(s, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	value := new(T)
	if err == nil {
		err = json.Unmarshal(text, value)
	}
	s.note(err)
	return value
}

// value is get with the zero value for what was never put.
func (e entry[T]) value(s *store, name string) (value T) {
	if found := e.get(s, name); found != nil {
		return *found
	}
	return value
}

func (e entry[T]) put(s *store, name string, value T) {
	text, err := json.Marshal(value)
	if err == nil {
		err = errors.Join(os.MkdirAll(s.dir, 0o700), os.WriteFile(e.path(s, name), text, 0o600))
	}
	s.note(err)
}

func (s *store) clear() { s.note(os.RemoveAll(s.dir)) }

func (s *store) note(err error) {
	if s.err == nil && err != nil {
		s.err = fmt.Errorf("the role cannot keep its results on the controller: %w", err)
	}
}
