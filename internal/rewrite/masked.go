package rewrite

import (
	"strings"
	"unicode/utf8"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Masked returns a whole file as Diff would show it.
func Masked(in Input) string {
	file := in.parse()
	line := maskedLines(file)
	var text strings.Builder
	for i := range strings.Count(file.Source.Text, "\n") + 1 {
		text.WriteString(line(i))
	}
	return text.String()
}

// maskedLines gives a file's lines, counted from 0 and with their ends, as they may be shown.
func maskedLines(file *input.File) func(index int) string {
	masker := secret.NewMasker(file.Source, file.Roots()...)
	lines := strings.SplitAfter(file.Source.Text, "\n")
	// To YAML, a carriage return and a few other characters also end a line.
	numbers := []int{1}
	for i, line := range lines {
		numbers = append(numbers, numbers[i]+yamldoc.CountLines(line))
	}
	return func(index int) string {
		var shown strings.Builder
		for number, rest := numbers[index], lines[index]; rest != ""; number++ {
			masked, _ := masker.Line(number, 1)
			rest = rest[len(file.Source.Line(number)):]
			_, size := utf8.DecodeRuneInString(rest)
			if rest == "\n" || rest == "\r\n" {
				return shown.String() + printableButTabs(masked) + rest
			}
			shown.WriteString(printableButTabs(masked + rest[:size]))
			rest = rest[size:]
		}
		return shown.String()
	}
}

func printableButTabs(text string) string {
	cells := strings.Split(text, "\t")
	for i := range cells {
		cells[i] = finding.Printable(cells[i])
	}
	return strings.Join(cells, "\t")
}
