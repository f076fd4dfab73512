package emit

import (
	"encoding/json"
	"log"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
)

// Kinds prints the versioned kinds of a scheme with their fields and defaults.
// If names are given, it prints those kinds only.
func Kinds(scheme *runtime.Scheme, names ...string) {
	for gvk, goType := range scheme.AllKnownTypes() {
		machinery := strings.HasPrefix(goType.PkgPath(), "k8s.io/apimachinery/")
		if gvk.Version == runtime.APIVersionInternal || machinery || len(names) > 0 && !slices.Contains(names, gvk.Kind) {
			continue
		}
		name := typeName(goType)
		Row("kinds", gvk.Kind, gvk.GroupVersion().String(), name)
		object, err := scheme.New(gvk)
		Check(err)
		scheme.Default(object)
		defaults(name, "", reflect.ValueOf(object))
	}
}

// Type prints the fields of a type that no scheme registers, and gives it a kind's name.
func Type(kind string, value any) {
	Row("kinds", kind, "", typeName(reflect.TypeOf(value)))
}

// customTypes are the types that decode themselves, under the catalog's names for them.
var customTypes = map[string]string{
	"BootstrapTokenString": "token",
	"Duration":             "duration",
	"FieldsV1":             "any",
	"IntOrString":          "int-or-string",
	"Quantity":             "quantity",
	"QuantityValue":        "quantity",
	"RawExtension":         "any",
	"Time":                 "time",
	"TimeOrMetaDuration":   "duration-or-int",
	"Unknown":              "any",
}

var printed = map[reflect.Type]bool{}

func decodesItself(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]())
}

// typeName returns the catalog's expression for a type, and prints the fields of every struct in it.
func typeName(t reflect.Type) string {
	if decodesItself(t) {
		name, ok := customTypes[t.Name()]
		if !ok {
			log.Fatalf("%s decodes itself: add it to customTypes and teach the linter its syntax", t)
		}
		return name
	}
	switch t.Kind() {
	case reflect.Pointer:
		return typeName(t.Elem())
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			return "bytes"
		}
		return "[]" + typeName(t.Elem())
	case reflect.Map:
		return "map[]" + typeName(t.Elem())
	case reflect.Interface:
		return "any"
	case reflect.Struct:
		name := shortPackage(t.PkgPath()) + "." + t.Name()
		if !printed[t] {
			printed[t] = true
			fields(name, t)
		}
		return name
	default:
		return t.Kind().String()
	}
}

func shortPackage(path string) string {
	filler := []string{"k8s.io", "kubernetes", "cmd", "app", "api", "apis", "pkg", "plugin", "config"}
	parts := slices.DeleteFunc(strings.Split(path, "/"), func(part string) bool { return slices.Contains(filler, part) })
	return strings.Join(slices.Compact(parts), "/")
}

func fields(owner string, t reflect.Type) {
	for _, field := range JSONFields(t) {
		var tr traits
		tr.add(field.Type.Kind() == reflect.Pointer, "pointer")
		tr.add(strings.Contains(field.Tag.Get("json"), ",omitempty"), "omitempty")
		tr.add(strings.Contains(field.Tag.Get("json"), ",omitzero"), "omitzero")
		Row("fields", owner, JSONName(field), typeName(field.Type), tr.String(), field.Tag.Get("patchMergeKey"))
	}
}

// JSONFields lists a struct's fields as encoding/json sees them, with embedded structs inlined.
func JSONFields(t reflect.Type) []reflect.StructField {
	var all []reflect.StructField
	for i := range t.NumField() {
		field := t.Field(i)
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case field.Anonymous && name == "":
			for _, inner := range JSONFields(field.Type) {
				inner.Index = append([]int{i}, inner.Index...)
				all = append(all, inner)
			}
		case field.IsExported() && name != "-":
			all = append(all, field)
		}
	}
	return all
}

// JSONName is the key of a field in a document.
func JSONName(field reflect.StructField) string {
	if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
		return name
	}
	return field.Name
}

// defaults prints what a defaulted, otherwise empty object holds.
func defaults(owner, path string, value reflect.Value) {
	if value.IsZero() {
		return
	}
	value = reflect.Indirect(value)
	if value.Kind() == reflect.Struct && !decodesItself(value.Type()) {
		for _, field := range JSONFields(value.Type()) {
			defaults(owner, strings.TrimPrefix(path+"."+JSONName(field), "."), value.FieldByIndex(field.Index))
		}
		return
	}
	text, err := json.Marshal(value.Interface())
	Check(err)
	Row("defaults", owner, path, string(text))
}
