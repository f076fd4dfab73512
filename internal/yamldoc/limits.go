package yamldoc

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// The limits on one file. An alias counts as what it expands to.
const (
	MaxSize       = 4 << 20
	MaxLines      = 200_000
	MaxDocuments  = 1_000
	MaxValues     = 50_000
	MaxDepth      = 100
	MaxAliasBytes = MaxSize
)

// pastLimit refuses a text before it is parsed, since the parser takes a hundred times the memory of a short value.
func pastLimit(text string) ProblemKind {
	switch {
	case CountLines(text) > MaxLines:
		return TooManyLines
	case strings.Count(text, "\n---") > MaxDocuments:
		return TooManyDocuments
	case len(text) > MaxValues && countIndicators(text) > 3*MaxValues:
		return TooManyValues
	}
	return 0
}

// countIndicators counts the characters that can begin a value, also where they are only text. Few values have more than two.
func countIndicators(text string) int {
	count := 0
	for i := range len(text) {
		switch text[i] {
		case ',', '[', '{':
			count++
		case '-', ':', '?':
			// Any line end other than these begins with a byte beyond ASCII.
			if i+1 == len(text) || text[i+1] <= ' ' || text[i+1] > '~' {
				count++
			}
		}
	}
	return count
}

// usage counts what a file's documents have taken of the limits so far.
type usage struct{ values, aliasBytes int }

// exceeds walks the parser's tree through its aliases, before anything is built from it. It returns the node at which a limit is passed.
func (u *usage) exceeds(n *yaml.Node, depth int, aliased bool) (ProblemKind, *yaml.Node) {
	place := n
	if n.Kind == yaml.AliasNode {
		n, aliased = n.Alias, true
	}
	if aliased {
		u.aliasBytes += len(n.Value)
	}
	if u.values += len(n.Content); n.Kind == yaml.MappingNode {
		u.values -= len(n.Content) / 2 // the keys
	}
	switch {
	case aliased && (u.values > MaxValues || u.aliasBytes > MaxAliasBytes):
		return TooManyAliases, place
	case u.values > MaxValues:
		return TooManyValues, place
	case n.Kind != yaml.ScalarNode && depth >= MaxDepth:
		return TooDeep, place
	}
	for _, child := range n.Content {
		if kind, at := u.exceeds(child, depth+1, aliased); at != nil {
			return kind, at
		}
	}
	return 0, nil
}
