package catalog

import (
	"iter"
	"strconv"
	"strings"
)

// A table is sorted lines of tab-separated columns. The last column lists the releases that have the row.
type table string

// row is what is left of a line as its columns are read.
type row struct {
	rest string
	in   Releases
}

func (r *row) next() string {
	column, rest, _ := strings.Cut(r.rest, "\t")
	r.rest = rest
	return column
}

// rows yields the rows whose leading columns are key, without those columns.
func (t table) rows(key ...string) iter.Seq[row] {
	return func(yield func(row) bool) {
		var buffer [160]byte
		prefix := buffer[:0]
		for _, column := range key {
			if strings.ContainsAny(column, "\t\n") {
				return
			}
			prefix = append(append(prefix, column...), '\t')
		}
		for line := range strings.Lines(string(t[t.search(prefix):])) {
			if len(line) < len(prefix) || line[:len(prefix)] != string(prefix) {
				return
			}
			cut := strings.LastIndexByte(line, '\t')
			if !yield(row{line[len(prefix) : cut+1], parseSpans(line[cut+1 : len(line)-1])}) {
				return
			}
		}
	}
}

// search returns the offset of the first line that does not sort before prefix.
func (t table) search(prefix []byte) int {
	after := func(offset int) int { return offset + strings.IndexByte(string(t[offset:]), '\n') + 1 }
	low, high := 0, len(t)
	for low < high {
		// Lines are found forwards only, which the processor does many bytes at a time.
		start := after((low + high) / 2)
		if start == high {
			start = low
		}
		if string(t[start:]) < string(prefix) {
			low = after(start)
		} else {
			high = start
		}
	}
	return low
}

func (t table) find(r Release, key ...string) (row, bool) {
	for found := range t.rows(key...) {
		if found.in.Has(r) {
			return found, true
		}
	}
	return row{}, false
}

func (t table) releases(key ...string) Releases {
	var in Releases
	for found := range t.rows(key...) {
		in |= found.in
	}
	return in
}

// collect decodes the rows of a release that follow key. Their first column is a name.
func collect[T any](t table, r Release, key string, decode func(name string, rest row) T) []T {
	var all []T
	for found := range t.rows(key) {
		if found.in.Has(r) {
			name := found.next()
			all = append(all, decode(name, found))
		}
	}
	return all
}

func parseSpans(spans string) Releases {
	var in Releases
	for span := range strings.SplitSeq(spans, ",") {
		from, to, _ := strings.Cut(span, "-")
		first, _ := strconv.Atoi(from)
		last, _ := strconv.Atoi(to)
		in |= 1<<(last+1) - 1<<first
	}
	return in
}

func splitList(list string) []string {
	if list == "" {
		return nil
	}
	return strings.Split(list, ",")
}
