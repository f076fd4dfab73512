package input

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Document returns the file's document of a kind, for a command that cannot go on without it.
// The error names the first fault of the text; linting the file gives them all.
func (f *File) Document(kind string) (Part, error) {
	broken := func(problem yamldoc.Problem) (Part, error) {
		return Part{}, fmt.Errorf("%s is broken at line %d: %s", f.Name, problem.Pos.Line, describe(problem))
	}
	if f.Refusal != nil {
		return broken(*f.Refusal)
	}
	for _, part := range f.Parts {
		if part.Root == nil {
			return broken(part.Problems[0])
		}
	}
	i := slices.IndexFunc(f.Parts, func(part Part) bool { return part.Kind == kind })
	if i < 0 {
		return Part{}, fmt.Errorf("%s holds no %s", f.Name, kind)
	}
	for _, problem := range f.Parts[i].Problems {
		// Of two equal keys kubeadm takes the later, with a warning.
		if problem.Kind != yamldoc.DuplicateKey && problem.Kind != yamldoc.MergedKey {
			return broken(problem)
		}
	}
	return f.Parts[i], nil
}

func describe(problem yamldoc.Problem) string {
	switch {
	case problem.Kind.IsLimit():
		return "it is too large or too deep to read"
	case problem.Kind == yamldoc.Dropped || problem.Kind == yamldoc.BadSeparator:
		return "text follows the end of the document"
	}
	return cmp.Or(problem.Detail, "it is not YAML that Kubernetes can read")
}
