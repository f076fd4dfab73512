package catalog

import (
	_ "embed" // for the tables
	"strings"
)

var (
	//go:embed data/kinds.tsv
	kindTable table
	//go:embed data/fields.tsv
	fieldTable table
	//go:embed data/defaults.tsv
	defaultTable table
)

// Kind is one API version of a kind of document.
type Kind struct {
	Name       string
	APIVersion string
	Type       Type
	In         Releases
}

// KindsNamed returns every API version of a kind.
func KindsNamed(name string) []Kind {
	var kinds []Kind
	for r := range kindTable.rows(name) {
		kinds = append(kinds, Kind{name, r.next(), Type(r.next()), r.in})
	}
	return kinds
}

// Type is the type of a value in a document: one of the constants, a Go number type such as "int32",
// "[]T", "map[]T", or the name of a struct, such as "core/v1.Taint".
type Type string

// The types that have a syntax of their own.
const (
	Any           Type = "any"
	Bool          Type = "bool"
	Bytes         Type = "bytes"
	Duration      Type = "duration"
	DurationOrInt Type = "duration-or-int"
	IntOrString   Type = "int-or-string"
	Quantity      Type = "quantity"
	String        Type = "string"
	Time          Type = "time"
	Token         Type = "token"
)

// IsList reports whether the type is a list of Elem.
func (t Type) IsList() bool { return strings.HasPrefix(string(t), "[]") }

// IsMap reports whether the type maps free keys to Elem.
func (t Type) IsMap() bool { return strings.HasPrefix(string(t), "map[]") }

// IsStruct reports whether the type has Fields.
func (t Type) IsStruct() bool { return !t.IsList() && !t.IsMap() && strings.Contains(string(t), ".") }

// IsInteger reports whether the type is a whole number, signed or not.
func (t Type) IsInteger() bool {
	return t != IntOrString && strings.HasPrefix(strings.TrimPrefix(string(t), "u"), "int")
}

// IsFloat reports whether the type is a number that may have a fraction.
func (t Type) IsFloat() bool { return strings.HasPrefix(string(t), "float") }

// Elem returns the type of a list's or map's members.
func (t Type) Elem() Type {
	_, elem, _ := strings.Cut(string(t), "[]")
	return Type(elem)
}

// Field is one key of a struct.
type Field struct {
	Name string
	Type Type
	// Pointer tells that a zero value counts as set. Otherwise the default replaces it.
	Pointer bool
	// OmitEmpty and OmitZero are the options of the field's JSON tag.
	OmitEmpty, OmitZero bool
	// MergeKey identifies the items of a list in a strategic merge patch.
	MergeKey string
}

func decodeField(name string, r row) Field {
	fieldType, traits := Type(r.next()), r.next()
	return Field{
		Name:      name,
		Type:      fieldType,
		Pointer:   strings.Contains(traits, "pointer"),
		OmitEmpty: strings.Contains(traits, "omitempty"),
		OmitZero:  strings.Contains(traits, "omitzero"),
		MergeKey:  r.next(),
	}
}

// Field looks up a field of a struct.
func (t Type) Field(name string, r Release) (Field, bool) {
	found, ok := fieldTable.find(r, string(t), name)
	return decodeField(name, found), ok
}

// FieldAt looks up a field by its dotted path through nested structs.
func (t Type) FieldAt(path string, r Release) (Field, bool) {
	field, ok := Field{Type: t}, true
	for name := range strings.SplitSeq(path, ".") {
		if field, ok = field.Type.Field(name, r); !ok {
			break
		}
	}
	return field, ok
}

// Fields lists the fields of a struct by name.
func (t Type) Fields(r Release) []Field { return collect(fieldTable, r, string(t), decodeField) }

// FieldReleases returns the releases in which a struct has a field.
func (t Type) FieldReleases(name string) Releases { return fieldTable.releases(string(t), name) }

// Default returns, as JSON, what a dotted path holds after an empty document of this type has been defaulted.
func (t Type) Default(path string, r Release) (string, bool) {
	found, ok := defaultTable.find(r, string(t), path)
	return found.next(), ok
}
