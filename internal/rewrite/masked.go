package rewrite

import (
	"strings"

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
	lines := strings.SplitAfter(withoutSecretValues(file), "\n")
	return func(index int) string {
		content := strings.TrimSuffix(strings.TrimSuffix(lines[index], "\n"), "\r")
		cells := strings.Split(masker.Line(content), "\t")
		for i := range cells {
			cells[i] = finding.Printable(cells[i])
		}
		return strings.Join(cells, "\t") + lines[index][len(content):]
	}
}

// withoutSecretValues hides values by their place in the tree, which finds those that a line alone does not give away.
func withoutSecretValues(file *input.File) string {
	t := newText(file.Source)
	ends := map[int]int{}
	for _, root := range file.Roots() {
		for n := range root.All() {
			if n.IsScalar() && n.Kind != yamldoc.Bool && n.Text != "" && secret.Holds(n) {
				ends[t.head(n).content] = t.end(n)
			}
		}
	}
	var out strings.Builder
	for offset := 0; offset < len(t.all); {
		if ends[offset] <= offset {
			out.WriteByte(t.all[offset])
			offset++
			continue
		}
		for line := range strings.Lines(t.all[offset:ends[offset]]) {
			out.WriteString(strings.Replace(line, strings.TrimSpace(line), secret.Hidden, 1))
		}
		offset = ends[offset]
	}
	return out.String()
}
