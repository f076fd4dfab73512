package finding

// Edit says how to mend the YAML node that a finding points at.
// Its text may hold a secret, so it goes only into the file.
type Edit struct {
	Op   EditOp
	Text string
}

// EditOp is a kind of change to a node.
type EditOp int

const (
	// SetString makes the value the string Text, quoted where YAML needs that.
	SetString EditOp = iota + 1
	// SetLiteral writes Text, a number or a boolean, as the value.
	SetLiteral
	// RenameKey makes Text the entry's key.
	RenameKey
	// Move puts the entry at the dotted path Text of its document or, for "Kind:path", of the document of that kind.
	Move
	// Remove deletes the entry or list item.
	Remove
	// RemoveLine deletes the finding's line, a separator that makes an empty document.
	RemoveLine
	// ListArgs turns v1beta3's mapping of arguments into the list of later versions.
	ListArgs
)
