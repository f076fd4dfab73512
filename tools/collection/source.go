package main

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

// galaxy is galaxy.yml.
type galaxy struct {
	Namespace   string   `json:"namespace"`
	Name        string   `json:"name"`
	Version     string   `json:"version"`
	Readme      string   `json:"readme"`
	Authors     []string `json:"authors"`
	Description string   `json:"description"`
	License     []string `json:"license"`
	Tags        []string `json:"tags"`
	Repository  string   `json:"repository"`
	BuildIgnore []string `json:"build_ignore,omitempty"`
}

func readGalaxy() (info galaxy, err error) {
	content, err := os.ReadFile("galaxy.yml")
	if err != nil {
		return info, err
	}
	err = yaml.UnmarshalStrict(content, &info)
	return info, err
}

// file is one file of the collection.
type file struct {
	name       string
	content    []byte
	executable bool
}

// What ships is named, so that nothing left lying in a checkout does.
var (
	goSource = []string{"cmd", "internal", "go.mod", "go.sum"}
	shipped  = append([]string{
		"meta", "plugins", "roles", "playbooks", "docs", "examples", "README.md", "CHANGELOG.md", "LICENSE", "NOTICE",
	}, goSource...)
)

func isUnder(tops []string, name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return slices.Contains(tops, top)
}

// readSource reads the checkout's files that ship. In a pattern to ignore, * also matches a slash, as in ansible-galaxy.
func readSource(ignore []string) ([]file, error) {
	patterns := make([]string, len(ignore))
	for i, pattern := range ignore {
		patterns[i] = strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*")
	}
	ignored := regexp.MustCompile("^(" + strings.Join(patterns, "|") + ")$")
	var files []file
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		skipped := !isUnder(shipped, name) || ignored.MatchString(name)
		if skipped && entry.IsDir() {
			return fs.SkipDir
		}
		if skipped || entry.IsDir() {
			return nil
		}
		content, err := os.ReadFile(name)
		files = append(files, file{name: name, content: content})
		return err
	})
	return files, err
}

// buildID hashes what goes into the binaries.
func buildID(files []file) string {
	digest := sha256.New()
	for _, f := range files {
		if isUnder(goSource, f.name) {
			fmt.Fprintf(digest, "%x %s\n", sha256.Sum256(f.content), f.name)
		}
	}
	return fmt.Sprintf("%.16x", digest.Sum(nil))
}
