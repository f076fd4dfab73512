package rewrite

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/kubeadm-lint/kubeadm-lint/internal/config"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Diff shows a rewrite as a unified diff with its secrets masked.
// The real texts are compared and the masked lines shown, so a change to a secret's line still appears.
func Diff(in Input, rewritten []byte) (string, error) {
	before, after := in.parse(), in.with(rewritten).parse()
	name, from := finding.Printable(in.Name), before.Source.Text
	diff, err := udiff.ToUnifiedDiff(name, name, from, udiff.Lines(from, after.Source.Text), udiff.DefaultContextLines)
	if err != nil {
		return "", err
	}
	oldLine, newLine := maskedLines(before), maskedLines(after)
	added := 0
	for _, hunk := range diff.Hunks {
		index := hunk.FromLine - 1
		for i := range hunk.Lines {
			switch line := &hunk.Lines[i]; line.Kind {
			case udiff.Insert:
				line.Content = newLine(index + added)
				added++
			case udiff.Delete:
				line.Content = oldLine(index)
				index, added = index+1, added-1
			default:
				line.Content = oldLine(index)
				index++
			}
		}
	}
	return diff.String(), nil
}

// maskedLines gives a file's lines, counted from 0 and with their ends, as they may be shown.
func maskedLines(file *config.File) func(index int) string {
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
func withoutSecretValues(file *config.File) string {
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
