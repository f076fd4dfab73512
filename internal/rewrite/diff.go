package rewrite

import (
	"github.com/aymanbagabas/go-udiff"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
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
