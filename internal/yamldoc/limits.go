package yamldoc

import "go.yaml.in/yaml/v3"

// The limits on input. Those on aliases count what they expand to, over the whole file.
const (
	MaxSize       = 4 << 20
	MaxDepth      = 100
	MaxAliasNodes = 100_000
	MaxAliasBytes = MaxSize
)

// expansion counts what a file's aliases have expanded to so far.
type expansion struct{ nodes, bytes int }

// exceeds walks the parser's tree through its aliases, before anything is built from it. It returns the node at which a limit is passed.
func (e *expansion) exceeds(n *yaml.Node, depth int, aliased bool) (ProblemKind, *yaml.Node) {
	place := n
	if n.Kind == yaml.AliasNode {
		n, aliased = n.Alias, true
	}
	if aliased {
		e.nodes, e.bytes = e.nodes+1, e.bytes+len(n.Value)
		if e.nodes > MaxAliasNodes || e.bytes > MaxAliasBytes {
			return TooManyAliases, place
		}
	}
	if n.Kind != yaml.ScalarNode && depth >= MaxDepth {
		return TooDeep, place
	}
	for _, child := range n.Content {
		if kind, at := e.exceeds(child, depth+1, aliased); at != nil {
			return kind, at
		}
	}
	return 0, nil
}
