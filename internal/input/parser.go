package input

import "github.com/kubeadm-lint/kubeadm-lint/internal/catalog"

// Parser is what a reader does with a document that begins with '{'. Every other document is YAML.
type Parser uint8

const (
	// OnlyJSON is the way of Kubernetes's universal decoder, which nearly every component uses.
	OnlyJSON Parser = iota
	// OnlyYAML pays no heed to the brace.
	OnlyYAML
	// YAMLAndJSON is kubeadm's way: it looks for the kind with one parser, and then decodes with the other.
	// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/util/marshal.go
	YAMLAndJSON
	// FirstValue reads one JSON value and stops there.
	FirstValue
	// JSONOrYAML tries YAML where JSON fails.
	JSONOrYAML
)

// NeedsJSON reports whether the text has to be valid JSON.
func (p Parser) NeedsJSON() bool { return p != OnlyYAML && p != JSONOrYAML }

// NeedsYAML reports whether the text has to be valid YAML.
func (p Parser) NeedsYAML() bool { return p == OnlyYAML || p == YAMLAndJSON }

func parserOf(kind string, reader Reader, release catalog.Release) Parser {
	switch {
	case kind == EgressKind && reader.Loose:
		// https://github.com/kubernetes/apiserver/blob/v0.31.14/pkg/server/egressselector/config.go
		return OnlyYAML
	case kind != ImagePolicyKind && kind != NodeSelectorKind:
		return OnlyJSON
	case catalog.JSONFallsBackToYAML.In(release):
		return JSONOrYAML
	}
	return FirstValue
}
