package finding

import "slices"

// MostCollected is the number of findings that a run over many files keeps. It is also the most that GitHub's code scanning takes.
const MostCollected = 25_000

// Collect appends one file's findings to those of a run, and returns how many it left out.
// Past MostCollected it keeps only a file's gravest finding, so that the verdict stands and every faulty file is named.
func Collect(all *[]Finding, more []Finding) (omitted int) {
	if len(more) > 1 && len(*all)+len(more) > MostCollected {
		gravest := max(slices.IndexFunc(more, func(f Finding) bool { return f.Severity == Error }), 0)
		more, omitted = more[gravest:gravest+1], len(more)-1
	}
	for _, f := range more {
		f.Edit, f.Subject = nil, "" // either may be a slice of the file's text, which it would keep in memory
		*all = append(*all, f)
	}
	return omitted
}
