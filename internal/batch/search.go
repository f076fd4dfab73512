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
	// passedOver is set once the file has been found to be of another kind.
	passedOver bool
}

// job is a file, or the files of a patches directory, which build on each other.
type job []*source

// directory is one that the user named, with the files below it.
type directory struct {
	path    string
	sources []*source
}

// search turns paths into jobs, in their order and with each file once.
type search struct {
	jobs        []job
	directories []*directory
	seen        map[string]*source
	excluded    exclusions
}

func searchPaths(paths []string, options Options) *search {
	s := &search{seen: map[string]*source{}, excluded: options.Exclude}
	for _, path := range paths {
		if info, err := os.Stat(path); path != Stdin && err == nil && info.IsDir() {
			top := &directory{path: path}
			s.directories = append(s.directories, top)
			s.walk(top, path, options.As)
		} else if !options.KnownOnly || !s.excluded.matchAbove(path) {
			s.add(&source{path: path, as: options.As, named: true})
		}
	}
	return s
}

// add makes a job of the sources that are new. It returns all of them, as they were first seen.
func (s *search) add(sources ...*source) (all []*source) {
	var fresh job
	for _, found := range sources {
		first, isSeen := s.seen[filepath.Clean(found.path)]
		if !isSeen {
			first, fresh = found, append(fresh, found)
			s.seen[filepath.Clean(found.path)] = found
		}
		first.named, all = first.named || found.named, append(all, first)
	}
	if len(fresh) > 0 {
		s.jobs = append(s.jobs, fresh)
	}
	return all
}

func (s *search) walk(top *directory, dir, as string) {
	add := func(sources ...*source) { top.sources = append(top.sources, s.add(sources...)...) }
	entries, err := s.list(dir)
	if err != nil {
		add(&source{path: dir, err: err})
	}
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if as == input.AsPatch || as == input.AsPatchDirectory || as == "" && input.IsPatchDirectory(dir, names) {
		add(s.patchesIn(dir)...)
		return
	}
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); entry.IsDir() {
			s.walk(top, path, as)
		} else if slices.Contains(searchedEndings, filepath.Ext(path)) {
			add(&source{path: path, as: as})
		}
	}
}

// patchesIn goes through a directory in kubeadm's order. It takes any ending, since a wrong one is a fault to report.
func (s *search) patchesIn(dir string) job {
	var found job
	entries, err := s.list(dir)
	if err != nil {
		found = append(found, &source{path: dir, err: err})
	}
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); entry.IsDir() {
			found = append(found, s.patchesIn(path)...)
		} else {
			found = append(found, &source{path: path, as: input.AsPatchDirectory})
		}
	}
	return found
}

// list leaves out hidden and excluded entries, and keeps links only to files, so that a search can neither loop nor wait on a pipe.
func (s *search) list(dir string) ([]os.DirEntry, error) {
	entries, err := os.ReadDir(dir)
	return slices.DeleteFunc(entries, func(entry os.DirEntry) bool {
		path := filepath.Join(dir, entry.Name())
		return strings.HasPrefix(entry.Name(), ".") || s.excluded.match(path) || !entry.IsDir() && !entry.Type().IsRegular() && !leadsToFile(path)
	}), err
}

func leadsToFile(link string) bool {
	info, err := os.Stat(link)
	return err == nil && info.Mode().IsRegular()
}
