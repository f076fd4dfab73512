// Package words is what messages are written with.
package words

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/secret"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

const longestQuote = 80

// HiddenValue is what Show calls a secret.
const HiddenValue = "the value"

// Quote shows text from the file in single quotes, which need no escaping in Ansible's JSON. Long text is cut.
func Quote(text string) string {
	if len(text) > longestQuote {
		// Masking comes first, because half a secret has no shape.
		if runes := []rune(secret.MaskShapes(text[:min(len(text), 64*longestQuote)])); len(runes) > longestQuote {
			text = string(runes[:longestQuote]) + "..."
		} else {
			text = string(runes)
		}
	}
	return "'" + text + "'"
}

// Show names a node's value for a message, unless it is a secret.
func Show(n *yamldoc.Node) string {
	switch {
	case n.Kind == yamldoc.List:
		return "a list"
	case n.Kind == yamldoc.Map:
		return "a mapping"
	case !n.IsSet():
		return "an empty value"
	case secret.Holds(n):
		return HiddenValue
	case n.Kind == yamldoc.String || len(n.Text) > longestQuote:
		return Quote(n.Text)
	}
	return n.Text
}

// Or lists choices: "a, b or c".
func Or(choices []string) string {
	if len(choices) < 2 {
		return strings.Join(choices, "")
	}
	return strings.Join(choices[:len(choices)-1], ", ") + " or " + choices[len(choices)-1]
}

// Nearest returns the candidate that name is most likely a slip for, or "".
func Nearest(name string, candidates []string) string {
	wanted := squeeze(name)
	best, least := "", min(3, (len(wanted)+1)/3)+1
	for _, candidate := range candidates {
		if gap := len(candidate) - len(name); gap > 8 || gap < -8 {
			continue
		}
		if distance := levenshtein.ComputeDistance(wanted, squeeze(candidate)); distance < least {
			best, least = candidate, distance
		}
	}
	return best
}

// SameWord reports whether two names differ only in letter case, hyphens and underscores.
func SameWord(a, b string) bool { return squeeze(a) == squeeze(b) }

func squeeze(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "-", ""), "_", "")
}

// Availability says why a release lacks something that others have: "was removed in 1.33" or "needs 1.35 or later".
// It returns "" for what no release has.
func Availability(in catalog.Releases, r catalog.Release) string {
	switch {
	case in.Before(r) != 0:
		return fmt.Sprintf("was removed in %s", in.Before(r).Last()+1)
	case in.After(r) != 0:
		return fmt.Sprintf("needs %s or later", in.After(r).First())
	}
	return ""
}

// Some joins the first names of a list that may have thousands, and counts the rest.
func Some(names []string, most int, separator string) string {
	if len(names) <= most {
		return strings.Join(names, separator)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], separator), len(names)-most)
}
