package checktest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

// host supplies facts from layers, of which the later lie over the earlier.
type host struct {
	t       testing.TB
	version string
	files   map[string]string
	layers  []map[string]json.RawMessage
}

func (h *host) add(c Case) {
	h.layers = append(h.layers, c.Facts)
	for path, text := range c.Files {
		if delete(h.files, path); text != nil {
			h.files[path] = *text
		}
	}
}

func (h *host) supply(value any, name ...string) (err error) {
	supplied := true
	switch name[0] {
	case facts.Text.Name:
		err = h.read(name[1], value.(*string))
	case facts.Path.Name:
		err = h.inspect(name[1], value.(*probe.Path))
	case facts.Files.Name:
		err = h.list(name[1], value.(*[]string))
	default:
		supplied = false
	}
	for _, layer := range h.layers {
		given := layer[name[0]]
		if given != nil && len(name) > 1 {
			var byKey map[string]json.RawMessage
			h.decode(given, &byKey)
			if given = byKey[name[1]]; given == nil {
				given = byKey["*"]
			}
		}
		if given != nil {
			supplied, err = true, h.overlay(given, value)
		}
	}
	if !supplied {
		h.t.Errorf("the fact %q is neither in the case nor in a healthy.yaml", name)
		return errors.New("not supplied")
	}
	return err
}

// overlay lays a value over another, or replaces it by an error.
func (h *host) overlay(given json.RawMessage, value any) error {
	var failed struct {
		Error string
		Value json.RawMessage
	}
	if json.Unmarshal(given, &failed) != nil || failed.Error == "" {
		h.decode(given, value)
		return nil
	}
	if reflect.ValueOf(value).Elem().SetZero(); failed.Value != nil {
		h.decode(failed.Value, value)
	}
	ofSystem := map[string]error{"missing": fs.ErrNotExist, "denied": fs.ErrPermission, "in use": syscall.EADDRINUSE, "no such address": syscall.EADDRNOTAVAIL}
	return cmp.Or(ofSystem[failed.Error], errors.New(failed.Error))
}

func (h *host) decode(given json.RawMessage, value any) {
	decoder := json.NewDecoder(bytes.NewReader(bytes.ReplaceAll(given, []byte("$VERSION"), []byte(h.version))))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(value); err != nil {
		h.t.Errorf("%s: %v", given, err)
	}
}

func (h *host) read(path string, text *string) error {
	found, ok := h.files[path]
	if *text = found; ok {
		return nil
	} else if len(h.below(path)) > 0 {
		return &fs.PathError{Op: "read", Path: path, Err: syscall.EISDIR}
	}
	return missing(path)
}

func (h *host) inspect(path string, found *probe.Path) error {
	if _, ok := h.files[path]; ok {
		found.Mode = 0o755
		return nil
	}
	for _, file := range h.below(path) {
		found.Mode = fs.ModeDir | 0o755
		if entry, _, _ := strings.Cut(strings.TrimPrefix(file, asDirectory(path)), "/"); entry != "" && !slices.Contains(found.Entries, entry) {
			found.Entries = append(found.Entries, entry)
		}
	}
	if !found.Mode.IsDir() {
		return missing(path)
	}
	return nil
}

func (h *host) list(dir string, files *[]string) error {
	if _, ok := h.files[dir]; ok {
		*files = []string{dir}
		return nil
	}
	if *files = h.below(dir); len(*files) == 0 {
		return missing(dir)
	}
	*files = slices.DeleteFunc(*files, func(path string) bool { return strings.HasSuffix(path, "/") })
	return nil
}

func (h *host) below(dir string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(h.files)), func(path string) bool { return dir == "" || !strings.HasPrefix(path, asDirectory(dir)) })
}

func asDirectory(path string) string { return strings.TrimSuffix(path, "/") + "/" }

func missing(path string) error { return &fs.PathError{Op: "open", Path: path, Err: syscall.ENOENT} }
