// Package schema describes a release's configuration files as a JSON Schema, for editors.
package schema

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
)

// Schema is a JSON Schema of draft 7, which yaml-language-server reads.
type Schema map[string]any

// For gives one schema for every kind that is linted. A document's kind and apiVersion choose its fields.
// One with no kind, such as a patch, is left alone.
func For(target version.Target) Schema {
	var kinds, allVersions []string
	var branches []Schema
	for _, name := range input.FileKinds() {
		release := target.Release
		if input.IsKubeadmKind(name) {
			release = target.Kubeadm
		}
		var versions []string
		for _, kind := range catalog.KindsNamed(name) {
			if isReadIn(kind, release) {
				versions = append(versions, kind.APIVersion)
				reader, _ := input.ReaderIn(name, kind.APIVersion, release)
				fields := document{kind, reader, release, target.Release}.describe(kind.Type, "")
				branches = append(branches, Schema{"if": having(Schema{"kind": constant(name), "apiVersion": constant(kind.APIVersion)}), "then": fields})
			}
		}
		if len(versions) > 0 {
			kinds, allVersions = append(kinds, name), append(allVersions, versions...)
			branches = append(branches, Schema{"if": having(Schema{"kind": constant(name)}), "then": having(Schema{"apiVersion": Schema{"enum": versions}})})
		}
	}
	slices.Sort(allVersions)
	return Schema{
		"$schema":    "http://json-schema.org/draft-07/schema#",
		"title":      "kubeadm and component configuration for Kubernetes " + target.Release.String(),
		"properties": Schema{"kind": Schema{"enum": kinds}, "apiVersion": Schema{"examples": slices.Compact(allVersions)}},
		"allOf":      branches,
	}
}

func isReadIn(kind catalog.Kind, release catalog.Release) bool {
	status := input.KubeadmAPIStatus(kind.APIVersion, kind.Name, release)
	return kind.In.Has(release) && status != input.APIExperimental && status != input.APIRemoved
}

func constant(value string) Schema { return Schema{"const": value} }

// having matches a mapping that has all the properties.
func having(properties Schema) Schema {
	return Schema{"type": "object", "properties": properties, "required": slices.Sorted(maps.Keys(properties))}
}

// document describes the fields of one kind. Types are written out in place, since defaults and suggestions go by path.
type document struct {
	kind   catalog.Kind
	reader input.Reader
	// release has the fields, and components is the one whose flags are suggested.
	release, components catalog.Release
}

func (d document) describe(t catalog.Type, path string) Schema {
	var s Schema
	switch {
	case t.IsList():
		s = ofTypes("array")
		s["items"] = d.describe(t.Elem(), path+"[]")
	case t.IsMap():
		s = ofTypes("object")
		s["additionalProperties"] = d.describe(t.Elem(), path+"[]")
	case t.IsStruct():
		s = ofTypes("object")
		s["additionalProperties"], s["properties"] = false, d.fields(t, path)
	default:
		s = d.scalar(t)
	}
	if value, ok := d.kind.Type.Default(path, d.release); ok {
		s["default"] = json.RawMessage(value)
	}
	d.suggest(s, path)
	return s
}

func (d document) fields(t catalog.Type, path string) Schema {
	fields := Schema{}
	for _, field := range t.Fields(d.release) {
		fields[field.Name] = d.describe(field.Type, strings.TrimPrefix(path+"."+field.Name, "."))
	}
	if path == "" {
		fields["kind"], fields["apiVersion"] = constant(d.kind.Name), constant(d.kind.APIVersion)
	}
	return fields
}

// ofTypes allows null too, which every reader takes for a field that is not set.
func ofTypes(types ...string) Schema { return Schema{"type": append(types, "null")} }

// durationPattern is the grammar of Go's time.ParseDuration.
const durationPattern = `^[-+]?(0|(([0-9]+(\.[0-9]*)?|\.[0-9]+)(ns|us|µs|μs|ms|s|m|h))+)$`

func (d document) scalar(t catalog.Type) Schema {
	switch {
	case t == catalog.Any:
		return Schema{}
	case t == catalog.Bool:
		return ofTypes("boolean")
	case t == catalog.Duration:
		return asDuration(ofTypes("string"))
	case t == catalog.DurationOrInt:
		return asDuration(ofTypes("string", "integer"))
	case t == catalog.IntOrString:
		return ofTypes("string", "integer")
	case t == catalog.Quantity:
		return ofTypes("string", "number")
	case t.IsInteger():
		return ofTypes("integer")
	case t.IsFloat():
		return ofTypes("number")
	case t == catalog.String && d.reader.Loose:
		return ofTypes("string", "number", "boolean")
	}
	return ofTypes("string")
}

func asDuration(s Schema) Schema {
	s["pattern"], s["patternErrorMessage"] = durationPattern, "Write a number with a unit, such as 90s, 5m or 24h."
	return s
}
