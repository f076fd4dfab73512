package input

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// The marks of Jinja, which Go's templates share, and of ERB.
var templateMarks = [][2]string{{"{{", "}}"}, {"{%", "%}"}, {"{#", "#}"}, {"<%", "%>"}}

// IsUnrendered reports whether a text holds an expression or a statement of a template.
func IsUnrendered(text string) bool {
	return slices.ContainsFunc(templateMarks, func(marks [2]string) bool {
		_, rest, ok := strings.Cut(text, marks[0])
		return ok && strings.Contains(rest, marks[1])
	})
}

func beginsWithMark(text string) bool {
	return slices.ContainsFunc(templateMarks, func(marks [2]string) bool { return strings.HasPrefix(text, marks[0]) })
}

// HoldsShellVariable reports whether a text holds ${NAME}, as envsubst and Terraform fill in.
func HoldsShellVariable(text string) bool {
	_, rest, _ := strings.Cut(text, "${")
	inner, _, closed := strings.Cut(rest, "}")
	name, _, _ := strings.Cut(inner, ":")
	return closed && IsVariableName(name)
}

// IsVariableName reports whether a text is made of letters, digits, dots and underscores.
func IsVariableName(text string) bool {
	return text != "" && strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789_.") == ""
}

// MayBeScript reports whether a shell may get to see a value: it is part of a command, or is what a JSON patch adds.
func MayBeScript(n *yamldoc.Node) bool {
	for above := n.Parent; above != nil; above = above.Parent {
		// An operation has four entries at most, which spares the search of a large mapping for each of its values.
		if above.Name == "args" || above.Name == "command" || len(above.Children) <= 4 && above.Get("op").IsSet() {
			return true
		}
	}
	return false
}

// IsProse reports whether a value is for people or in another language, where braces and brackets may be meant.
func IsProse(n *yamldoc.Node) bool {
	name := strings.ToLower(n.Name)
	return strings.HasSuffix(name, "expression") || name == "message" || name == "description" || n.Parent != nil && n.Parent.Name == "annotations"
}

// IsTemplate reports whether the file has yet to be rendered. Marks in comments do not count, since they change no setting.
func (f *File) IsTemplate() bool {
	if text := f.Source.Text; !IsUnrendered(text) && !strings.Contains(text, "${") {
		return false
	}
	return slices.ContainsFunc(f.Parts, func(part Part) bool {
		if part.Root == nil || len(part.Problems) > 0 {
			return hasUnrenderedLine(part.Text)
		}
		for n := range part.Root.All() {
			if IsUnrendered(n.Name) || HoldsShellVariable(n.Name) || !IsProse(n) && (IsUnrendered(n.Text) || HoldsShellVariable(n.Text) && !MayBeScript(n)) {
				return true
			}
		}
		return false
	})
}

func hasUnrenderedLine(text string) bool {
	for line := range strings.Lines(text) {
		if code, _, _ := strings.Cut(" "+line, " #"); IsUnrendered(code) || HoldsShellVariable(code) || beginsWithMark(strings.TrimSpace(code)) {
			return true
		}
	}
	return false
}
