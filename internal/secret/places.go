package secret

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// place is what the keys above a value say about it. A later one hides more.
type place uint8

const (
	public place = iota
	// tokens is the mappings and lists around a bootstrap token, whose other entries are public.
	tokens
	// variables is a list of variables or of headers, where only the names are public.
	variables
	// arguments is what a program of the user's choice is given.
	arguments
	// named is the value of a field, flag or variable with a secret's name.
	named
)

// Holds reports whether a node is a secret, or stands where secrets are put: it is the value of a variable or a header,
// an argument of a credential provider, or lies below a secret's name.
func Holds(n *yamldoc.Node) bool { return placeOf(n).hides(n) }

func placeOf(n *yamldoc.Node) place {
	if n.Parent == nil {
		return public
	}
	return placeOf(n.Parent).of(n)
}

func (p place) hides(n *yamldoc.Node) bool {
	isName := n.Name == "name" && !strings.ContainsAny(n.Text, "=: ")
	return p != public && (p != variables || !isName)
}

// of returns the place of a child, given that of its parent.
func (p place) of(n *yamldoc.Node) place {
	switch {
	case p == named:
		return named
	case n.Parent.Kind == yamldoc.List:
		if n.Index > 0 && n.Index <= len(n.Parent.Children) && isSecretFlag(n.Parent.Children[n.Index-1].Text) && !strings.HasPrefix(n.Text, "--") {
			return named
		}
		return p
	case p == tokens || p == variables && n.Name == "valueFrom":
		p = public
	}
	return max(p, byKey(n), bySiblings(n))
}

func isSecretFlag(text string) bool {
	return strings.HasPrefix(text, "-") && !strings.ContainsAny(text, "= ") && IsName(text)
}

func byKey(n *yamldoc.Node) place {
	switch {
	case n.Name == "bootstrapToken" || n.Name == "bootstrapTokens":
		return tokens
	case IsName(n.Name):
		return named
	case n.Parent.Name == "exec" && n.Name == "args", n.Parent.Parent != nil && n.Parent.Parent.Name == "providers" && isArguments(n.Name):
		return arguments
	case (!n.IsScalar() || strings.Contains(n.Text, "=")) && isVariables(n.Name):
		// A label may be called env too.
		return variables
	}
	return public
}

// bySiblings knows the value of an argument, a variable or a JSON patch's operation by the entry that names it.
func bySiblings(n *yamldoc.Node) (p place) {
	const mostEntries = 8
	if len(n.Parent.Children) > mostEntries || n.Name == "name" || n.Name == "valueFrom" {
		return public
	}
	for _, sibling := range n.Parent.Children {
		switch {
		case sibling.Name == "name" && IsName(sibling.Text):
			return named
		case sibling.Name == "name" && isVariable(sibling.Text) && strings.HasPrefix(strings.ToLower(n.Name), "v"):
			p = variables
		case sibling.Name == "path" && n.Name == "value":
			steps := strings.Split(sibling.Text, "/")
			if slices.ContainsFunc(steps, IsName) {
				return named
			} else if slices.ContainsFunc(steps, isVariables) {
				p = variables
			}
		}
	}
	return p
}

// isVariables knows the keys of variables and headers, also when they are misspelt.
func isVariables(key string) bool {
	if !strings.ContainsAny(key, "vVdD") {
		return false // most keys, without the cost of changing their case
	}
	singular := strings.TrimSuffix(strings.ToLower(key), "s")
	return strings.HasSuffix(singular, "env") || strings.HasSuffix(singular, "header") || strings.HasPrefix(singular, "env") && singular != "envfrom" ||
		len(key) <= len("extra_envs") && strings.HasPrefix(singular, "e") && levenshtein.ComputeDistance(singular, "extraenv") <= 2
}

func isArguments(key string) bool {
	key = strings.ToLower(key)
	return strings.Contains(key, "arg") || len(key) <= len("args")+1 && levenshtein.ComputeDistance(key, "args") <= 2
}

// isVariable knows a variable by its name, such as DB_PASS, wherever a slip of indentation has put it.
func isVariable(name string) bool {
	return strings.Contains(name, "_") && strings.ToUpper(name) == name
}
