package harness

import (
	"path/filepath"
	"strings"
	"testing"
)

// CorpusFile is a file of the corpus with its labels.
type CorpusFile struct {
	// Name is relative to the corpus.
	Name, Path, Version string
	// Expect is "clean", "error" or "open".
	Expect string
}

// CorpusFiles lists the real files, the YAML forms, and each mistake with its mended twin.
func CorpusFiles(tb testing.TB) []CorpusFile {
	tb.Helper()
	var files []CorpusFile
	add := func(version, expect string, path ...string) {
		name := filepath.Join(path...)
		files = append(files, CorpusFile{name, Corpus(tb, name), version, expect})
	}
	for _, set := range []string{"real", "yaml-forms", "mistakes"} {
		for _, line := range strings.Split(strings.TrimSpace(Read(tb, Corpus(tb, set+"/index.tsv"))), "\n")[1:] {
			if cells := strings.Split(line, "\t"); set == "mistakes" {
				add(cells[1], "error", set, cells[0], "bad.yaml")
				add(cells[1], "clean", set, cells[0], "good.yaml")
			} else {
				add(cells[1], cells[2], set, cells[0])
			}
		}
	}
	return files
}
