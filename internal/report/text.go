// Package report writes results for people and for programs.
package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
)

// MostLines caps the findings that text shows. JSON has them all.
const MostLines = 200

// Line gives a finding as one plain line, which reads well inside Ansible's JSON.
func Line(f *finding.Finding) string {
	if f.Origin != nil {
		return tracedLine(f)
	}
	return fmt.Sprintf("%s:%d:%d: %s: %s [%s]", finding.Printable(f.File), f.Line, f.Column, f.Severity, withRemedy(f), f.Rule)
}

// lineWithExcerpt also quotes the file, which Ansible has deleted by the time that anybody reads the hook's output.
// It is still one line that ends in the rule, as scripts expect.
func lineWithExcerpt(f *finding.Finding) string {
	quoted := *f
	if text := strings.TrimSpace(f.Excerpt.Text); text != "" {
		quoted.Hint = strings.TrimSpace(f.Hint + " (the line reads: " + text + ")")
	}
	return Line(&quoted)
}

func withRemedy(f *finding.Finding) string {
	if f.Hint == "" {
		return headline(f) + originNote(f)
	}
	return headline(f) + "; " + f.Hint + originNote(f)
}

func headline(f *finding.Finding) string {
	if f.Origin != nil && f.Origin.Variable != "" {
		return f.Origin.Variable + ": " + f.Message
	}
	if f.Path == "" {
		return f.Message
	}
	return f.Path + ": " + f.Message
}

// Lines gives at most MostLines findings as plain lines, and then a count of the rest.
func Lines(findings []finding.Finding) []string { return lines(findings, Line) }

func lines(findings []finding.Finding, line func(*finding.Finding) string) []string {
	shown, rest := capped(findings)
	lines := make([]string, 0, len(shown)+1)
	for i := range shown {
		lines = append(lines, line(&shown[i]))
	}
	if rest != "" {
		lines = append(lines, rest)
	}
	return lines
}

// capped chooses what to show. Warnings give way to errors.
func capped(findings []finding.Finding) (shown []finding.Finding, rest string) {
	if len(findings) <= MostLines {
		return findings, ""
	}
	roomForWarnings := MostLines - finding.Count(findings, finding.Error)
	shown = slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		if f.Severity == finding.Warning {
			roomForWarnings--
		}
		return f.Severity == finding.Warning && roomForWarnings < 0
	})[:MostLines]
	return shown, fmt.Sprintf("and %s; --format json has them all", Count(len(findings)-MostLines, "more finding"))
}

// Text writes findings as one line each or, for a terminal, as blocks that point into the source line.
func Text(w io.Writer, findings []finding.Finding, style Style) error {
	out := bufio.NewWriter(w)
	if !style.Terminal {
		for _, line := range lines(findings, lineWithExcerpt) {
			fmt.Fprintln(out, line)
		}
		return out.Flush()
	}
	shown, rest := capped(findings)
	for i := range shown {
		writeWithExcerpt(out, &shown[i], style)
	}
	if rest != "" {
		fmt.Fprintln(out, rest)
	}
	return out.Flush()
}

func writeWithExcerpt(out io.Writer, f *finding.Finding, style Style) {
	colour := Yellow
	if f.Severity == finding.Error {
		colour = Red
	}
	number := strconv.Itoa(f.Line)
	margin := strings.Repeat(" ", len(number))
	fmt.Fprintf(out, "%s %s\n", style.Paint(colour, string(f.Severity)+"["+f.Rule+"]:"), style.Paint(Bold, headline(f)))
	fmt.Fprintf(out, "%s%s %s:%d:%d\n", margin, style.Paint(Blue, "-->"), finding.Printable(f.File), f.Line, f.Column)
	if f.Excerpt.Text != "" {
		fmt.Fprintf(out, "%s %s\n", style.Paint(Blue, number+" |"), f.Excerpt.Text)
		fmt.Fprintf(out, "%s %s%s\n", style.Paint(Blue, margin+" |"), strings.Repeat(" ", f.Excerpt.Offset), style.Paint(colour, "^"))
	}
	fmt.Fprintf(out, "%s %s\n\n", style.Paint(Blue, margin+" ="), f.Hint)
}

// Summary gives, for example, "2 errors, 1 warning".
func Summary(findings []finding.Finding) string {
	return Count(finding.Count(findings, finding.Error), "error") + ", " + Count(finding.Count(findings, finding.Warning), "warning")
}

// Count gives a number with its noun.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

func writeLines(w io.Writer, lines []string) error {
	_, err := fmt.Fprintln(w, strings.Join(lines, "\n"))
	return err
}
