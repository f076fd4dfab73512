package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A table maps a row to the minors that have it. On disk the rows are sorted, and the minors are the last column.
type table map[string][]int

// updateTables adds rows of one minor to the tables in dir, and with replace drops its others. Each row begins with its table's name.
func updateTables(dir string, minor int, rows []string, replace bool) error {
	byTable := map[string][]string{}
	for _, row := range rows {
		name, rest, _ := strings.Cut(row, "\t")
		byTable[name] = append(byTable[name], rest)
	}
	for name, rows := range byTable {
		file := filepath.Join(dir, name+".tsv")
		t, err := readTable(file)
		if err != nil {
			return err
		}
		t.unshare()
		for row, minors := range t {
			t[row] = slices.DeleteFunc(minors, func(m int) bool { return replace && m == minor })
		}
		for _, row := range rows {
			t[row] = append(t[row], minor)
		}
		if name == "gates" {
			t.share()
		}
		if err := os.WriteFile(file, []byte(t.String()), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func readTable(file string) (table, error) {
	text, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	t := table{}
	for _, line := range strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' }) {
		cut := strings.LastIndexByte(line, '\t')
		for span := range strings.SplitSeq(line[cut+1:], ",") {
			var first, last int
			if _, err := fmt.Sscanf(span, "%d-%d", &first, &last); err != nil || cut < 0 {
				return nil, fmt.Errorf("%s: bad row %q", file, line)
			}
			for minor := first; minor <= last; minor++ {
				t[line[:cut]] = append(t[line[:cut]], minor)
			}
		}
	}
	return t, nil
}

func (t table) String() string {
	var lines []string
	for row, minors := range t {
		if len(minors) > 0 {
			lines = append(lines, row+"\t"+spans(minors)+"\n")
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

// spans writes 30, 31, 32, 35 as "30-32,35-35".
func spans(minors []int) string {
	slices.Sort(minors)
	minors = slices.Compact(minors)
	var parts []string
	for start := 0; start < len(minors); {
		end := start
		for end+1 < len(minors) && minors[end+1] == minors[end]+1 {
			end++
		}
		parts = append(parts, strconv.Itoa(minors[start])+"-"+strconv.Itoa(minors[end]))
		start = end + 1
	}
	return strings.Join(parts, ",")
}
