package lint

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
)

// Beside lints a file as kubeadm reads it together with other documents, as it does those that a cluster stores.
// The others only give context: the findings are the file's own.
func (l *Linter) Beside(file *input.File, others ...string) Result {
	if !slices.ContainsFunc(file.Parts, func(part input.Part) bool { return !part.IsEmpty() }) {
		return l.Parsed(file) // the others would hide that it is empty
	}
	joined := *file
	joined.ByKubeadm, joined.Parts = true, slices.Clone(file.Parts)
	for _, text := range others {
		for _, part := range input.Parse("", []byte(text), "").Parts {
			if part.Root != nil && !part.IsEmpty() {
				joined.Parts = append(joined.Parts, part)
			}
		}
	}
	return l.Parsed(&joined)
}
