package yamldoc

// ProblemKind is a way in which text fails to reach its reader as written.
type ProblemKind int

// The problems.
const (
	TooLarge ProblemKind = iota + 1
	TooManyLines
	TooManyDocuments
	TooManyValues
	TooDeep
	TooManyAliases
	NotText
	Syntax
	// BadSeparator is a line that begins with --- and goes on with more than a comment.
	BadSeparator
	// Dropped is text that follows the end of a document and that its reader never sees.
	Dropped
	// DuplicateKey and MergedKey are keys that a mapping has twice, the second by way of <<.
	DuplicateKey
	MergedKey
	// BadKey is a key that JSON cannot have: null, a list or a mapping.
	BadKey
	// BadValue is a value that JSON cannot have, or that contradicts its tag.
	BadValue
)

// IsLimit reports whether the problem is that the text is past a limit.
func (k ProblemKind) IsLimit() bool { return k >= TooLarge && k <= TooManyAliases }

// Problem is one fault of the text.
type Problem struct {
	Kind ProblemKind
	Pos  Position
	// Node is the value concerned, if there is a tree.
	Node *Node
	// Earlier is the value that the second of two equal keys replaces.
	Earlier *Node
	// Detail is the parser's reason.
	Detail string
}
