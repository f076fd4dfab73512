package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/kubeadm-lint/kubeadm-lint/internal/config"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

const stdinPath = "-"

// A directory is searched for files with these endings. The kubelet's drop-ins end in .conf.
var searchedEndings = []string{".yaml", ".yml", ".json", ".conf"}

// input is a file that the arguments lead to.
type input struct {
	path string
	// found tells that the file was not named but found in a directory.
	found bool
	// err is set for a directory that cannot be listed.
	err error
}

// listInputs expands directories. It keeps the order of the arguments, and lists a file once.
func listInputs(paths []string) (inputs []input, hasDirectory bool) {
	places := map[string]int{}
	add := func(in input) {
		if place, seen := places[filepath.Clean(in.path)]; seen {
			inputs[place].found = inputs[place].found && in.found
			return
		}
		places[filepath.Clean(in.path)] = len(inputs)
		inputs = append(inputs, in)
	}
	for _, path := range paths {
		if info, err := os.Stat(path); path != stdinPath && err == nil && info.IsDir() {
			hasDirectory = true
			search(path, add)
		} else {
			add(input{path: path})
		}
	}
	return inputs, hasDirectory
}

// search leaves out hidden entries, and follows links only to files, so that it cannot loop.
func search(dir string, add func(input)) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		add(input{path: dir, err: err})
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case entry.IsDir():
			search(path, add)
		case !slices.Contains(searchedEndings, filepath.Ext(path)):
		case entry.Type().IsRegular() || leadsToFile(path):
			add(input{path: path, found: true})
		}
	}
}

func leadsToFile(link string) bool {
	info, err := os.Stat(link)
	return err == nil && info.Mode().IsRegular()
}

func (in input) read(stdin io.Reader) (content []byte, err error) {
	switch {
	case in.err != nil:
		err = in.err
	case in.path == stdinPath:
		content, err = lint.Read(stdin)
	default:
		content, err = lint.ReadFile(in.path)
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("cannot read %s: %w", in.path, pathError.Err)
	}
	return content, err
}

// isLinted tells a file that is meant for the linter from YAML of other kinds.
func isLinted(file *config.File, content []byte) bool {
	if file.Refusal != nil {
		// One bad byte must not hide a file, so what is left of its text decides.
		file = config.Parse(file.Name, bytes.Map(asciiOnly, content[:min(len(content), yamldoc.MaxSize/64)]), file.As)
	}
	return file.As != "" || file.HasKnownKind()
}

func asciiOnly(r rune) rune {
	if r == '\n' || r >= ' ' && r <= '~' {
		return r
	}
	return -1
}

// onAllCores works on one input for each core at a time, and returns the results in the order of the inputs.
func onAllCores[Result any](inputs []input, work func(input) Result) []Result {
	if len(inputs) == 1 {
		// The hook saves the start of a thread.
		return []Result{work(inputs[0])}
	}
	results := make([]Result, len(inputs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, in := range inputs {
		group.Go(func() error {
			results[i] = work(in)
			return nil
		})
	}
	_ = group.Wait() // no goroutine returns an error
	return results
}
