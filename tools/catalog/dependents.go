package main

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
)

var (
	upstreamLink = regexp.MustCompile(`https://github\.com/kubernetes/kubernetes/blob/[^/\s]+/([^\s#]+)`)
	// ownName finds the ID of a rule, or the name of a preflight check.
	ownName = regexp.MustCompile(`(?:Rule|Check)\{\s+(?:ID|Name): +"([^"]+)"`)
	// namedChange finds a change between releases, with its comment.
	namedChange = regexp.MustCompile(`(?m)((?:^\s*//.*\n)+)\s*(\w+) += Change\{`)
)

// dependentsIn maps each upstream file that a comment of the product links to, to what rests on it:
// a named change, or a file with the rules and checks that it declares.
func dependentsIn(project fs.FS) (map[string][]string, error) {
	dependents := map[string][]string{}
	add := func(text, dependent string) {
		for _, link := range upstreamLink.FindAllStringSubmatch(text, -1) {
			if !slices.Contains(dependents[link[1]], dependent) {
				dependents[link[1]] = append(dependents[link[1]], dependent)
			}
		}
	}
	err := fs.WalkDir(project, "internal", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		content, err := fs.ReadFile(project, name)
		text := string(content)
		if strings.HasPrefix(name, "internal/catalog/changes_") {
			for _, change := range namedChange.FindAllStringSubmatch(text, -1) {
				add(change[1], "catalog."+change[2])
			}
			return err
		}
		var names []string
		for _, declared := range ownName.FindAllStringSubmatch(text, -1) {
			names = append(names, declared[1])
		}
		if names != nil {
			name += " (" + strings.Join(names, ", ") + ")"
		}
		add(text, name)
		return err
	})
	return dependents, err
}
