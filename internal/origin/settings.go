package origin

import (
	"strings"
	"unicode/utf8"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
)

// CauseOfKey finds what wrote the name of the setting on a line: a key, or a flag in "- name: FLAG".
func (f *File) CauseOfKey(line int) Cause {
	text := f.at(f.lines(line, line))
	start, end := len(text)-len(strings.TrimLeft(text, " ")), len(text)
	if colon := strings.IndexByte(text, ':'); colon >= 0 && !isArgument(text) {
		end = colon
	}
	return f.Cause(&finding.Finding{Line: line, Column: start + 1, EndLine: line, EndColumn: utf8.RuneCountInString(text[:end]) + 1})
}

// VariablesOfSetting names the variables that give the value of the setting that begins on a line.
func (f *File) VariablesOfSetting(line int) (names []string) {
	if text := f.at(f.lines(line, line)); isArgument(text) || strings.HasSuffix(text, ":") {
		line++
	}
	c := f.CauseOfLine(line)
	for _, d := range append(c.Candidates, c.Definition) {
		if d != nil && d.Level != StandIn {
			names = append(names, d.Variable)
		}
	}
	return names
}

func isArgument(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "- name:") }
