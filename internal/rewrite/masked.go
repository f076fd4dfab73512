package rewrite

import "strings"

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
