package batch

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
)

// A directory is searched for files with these endings. The kubelet's drop-ins end in .conf.
var searchedEndings = []string{".yaml", ".yml", ".json", ".conf"}

// source is a file that the paths lead to.
type source struct {
	path, as string
	// named tells that the user gave the file's own path.
	named bool
	// err is set for a directory that cannot be listed.
	err error
}

// job is a file, or the files of a patches directory, which build on each other.
type job []*source

// search turns paths into jobs, in their order and with each file once.
type search struct {
	jobs         []job
	seen         map[string]*source
	hasDirectory bool
}

func searchPaths(paths []string, as string) *search {
	s := &search{seen: map[string]*source{}}
	for _, path := range paths {
		if info, err := os.Stat(path); path != Stdin && err == nil && info.IsDir() {
			s.hasDirectory = true
			s.directory(path, as)
		} else {
			s.add(&source{path: path, as: as, named: true})
		}
	}
	return s
}

func (s *search) add(inputs ...*source) {
	inputs = slices.DeleteFunc(inputs, func(in *source) bool {
		earlier, isSeen := s.seen[filepath.Clean(in.path)]
		if isSeen {
			earlier.named = earlier.named || in.named
		} else {
			s.seen[filepath.Clean(in.path)] = in
		}
		return isSeen
	})
	if len(inputs) > 0 {
		s.jobs = append(s.jobs, inputs)
	}
}

func (s *search) directory(dir, as string) {
	entries, err := list(dir)
	if err != nil {
		s.add(&source{path: dir, err: err})
	}
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if as == input.AsPatch || as == input.AsPatchDirectory || as == "" && input.IsPatchDirectory(dir, names) {
		s.add(patchesIn(dir)...)
		return
	}
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); entry.IsDir() {
			s.directory(path, as)
		} else if slices.Contains(searchedEndings, filepath.Ext(path)) {
			s.add(&source{path: path, as: as})
		}
	}
}

// patchesIn goes through a directory in kubeadm's order. It takes any ending, since a wrong one is a fault to report.
func patchesIn(dir string) job {
	var found job
	entries, err := list(dir)
	if err != nil {
		found = append(found, &source{path: dir, err: err})
	}
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); entry.IsDir() {
			found = append(found, patchesIn(path)...)
		} else {
			found = append(found, &source{path: path, as: input.AsPatchDirectory})
		}
	}
	return found
}

// list leaves out hidden entries, and keeps links only to files, so that a search can neither loop nor wait on a pipe.
func list(dir string) ([]os.DirEntry, error) {
	entries, err := os.ReadDir(dir)
	return slices.DeleteFunc(entries, func(entry os.DirEntry) bool {
		return strings.HasPrefix(entry.Name(), ".") || !entry.IsDir() && !entry.Type().IsRegular() && !leadsToFile(filepath.Join(dir, entry.Name()))
	}), err
}

func leadsToFile(link string) bool {
	info, err := os.Stat(link)
	return err == nil && info.Mode().IsRegular()
}
