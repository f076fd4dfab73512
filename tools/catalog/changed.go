package main

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// watched are the upstream files that are compared even where no comment links to them, so that a new one shows.
var watched = []string{
	"cmd/kubeadm/app/preflight/*.go",
	"cmd/kubeadm/app/apis/kubeadm/validation/*.go",
	"cmd/kubeadm/app/cmd/phases/*/preflight.go",
	"cmd/kubeadm/app/cmd/phases/upgrade/*/preflight.go",
	"cmd/kube-apiserver/app/options/*.go",
	"cmd/kube-controller-manager/app/options/*.go",
	"cmd/kube-scheduler/app/options/*.go",
	"pkg/kubeapiserver/options/*.go",
	"pkg/controlplane/apiserver/options/*.go",
	"pkg/*/apis/config/validation/*.go",
	"staging/src/k8s.io/apiserver/pkg/apis/*/validation/*.go",
	"staging/src/k8s.io/apiserver/pkg/server/options/*.go",
}

// reportChanged prints what to read when a release is added.
func reportChanged(name string) error {
	next, err := loadRelease(name)
	if err != nil {
		return err
	}
	previous, err := loadRelease(fmt.Sprintf("1.%d", next.minor-1))
	if err != nil {
		return fmt.Errorf("%s has no release before it to be compared with: %w", name, err)
	}
	dependents, err := dependentsIn(os.DirFS("../.."))
	if err != nil {
		return err
	}
	paths := slices.Concat(watched, slices.Collect(maps.Keys(dependents)))
	before, err := previous.source(paths)
	if err != nil {
		return err
	}
	after, err := next.source(paths)
	if err != nil {
		return err
	}
	fmt.Printf("Upstream's files that differ between %s and %s:\n", previous.tag, next.tag)
	compareSources(os.Stdout, before, after, dependents)
	return nil
}

// compareSources lists each file whose code differs, with what rests on it.
func compareSources(out io.Writer, before, after map[string]string, dependents map[string][]string) {
	all := maps.Clone(before)
	maps.Copy(all, after)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		added, removed := difference(before[name], after[name])
		if added+removed == 0 {
			continue
		}
		fmt.Fprintf(out, "\n%s: +%d -%d lines", name, added, removed)
		if _, ok := before[name]; !ok {
			fmt.Fprint(out, ", new")
		} else if _, ok := after[name]; !ok {
			fmt.Fprint(out, ", gone")
		}
		fmt.Fprintln(out)
		for _, dependent := range dependents[name] {
			fmt.Fprintln(out, "    "+dependent)
		}
		if len(dependents[name]) == 0 {
			fmt.Fprintln(out, "    nothing links to it")
		}
	}
}

// difference counts the lines that only one of two texts has. Comments, spacing and order do not count.
func difference(before, after string) (added, removed int) {
	balance := map[string]int{}
	for i, text := range []string{before, after} {
		for line := range strings.Lines(text) {
			if code := strings.Join(strings.Fields(line), " "); code != "" && !strings.HasPrefix(code, "//") {
				balance[code] += 2*i - 1
			}
		}
	}
	for _, n := range balance {
		added, removed = added+max(n, 0), removed+max(-n, 0)
	}
	return added, removed
}

// source reads the files of a release that match patterns, by their paths in Kubernetes's repository.
func (r release) source(patterns []string) (map[string]string, error) {
	files, modules := map[string]string{}, map[string]fs.FS{}
	for _, pattern := range patterns {
		module, prefix := "k8s.io/kubernetes", ""
		if rest, ok := strings.CutPrefix(pattern, "staging/src/k8s.io/"); ok {
			name, _, _ := strings.Cut(rest, "/")
			module = "k8s.io/" + name
			prefix = path.Join("staging/src", module) + "/"
		}
		if modules[module] == nil {
			dir, err := r.download(module)
			if err != nil {
				return nil, err
			}
			modules[module] = os.DirFS(dir)
		}
		names, err := fs.Glob(modules[module], strings.TrimPrefix(pattern, prefix))
		if err != nil {
			return nil, err
		}
		for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
			// A link to a directory has nothing to compare.
			if text, err := fs.ReadFile(modules[module], name); err == nil {
				files[prefix+name] = string(text)
			}
		}
	}
	return files, nil
}
