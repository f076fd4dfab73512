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
	var parsed []*input.File
	for _, text := range others {
		parsed = append(parsed, input.Parse("", []byte(text), ""))
	}
	joined := Join(file, parsed...)
	joined.ByKubeadm = true
	return l.Parsed(joined)
}

// Join gives a file the documents of others, but for kinds that it has.
func Join(file *input.File, others ...*input.File) *input.File {
	joined := *file
	joined.Parts = slices.Clone(file.Parts)
	for _, other := range others {
		had := joined.Parts
		for _, part := range other.Parts {
			if part.Root != nil && !part.IsEmpty() && !slices.ContainsFunc(had, func(own input.Part) bool { return own.Kind == part.Kind }) {
				joined.ByKubeadm, joined.Parts = true, append(joined.Parts, part)
			}
		}
	}
	return &joined
}
