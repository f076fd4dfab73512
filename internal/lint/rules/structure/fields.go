package structure

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var fieldTopic = rule.Topic{
	Title: "Fields and types",
	Rules: []*rule.Rule{unknownField, wrongType},
	Check: checkFields,
}

var unknownField = &rule.Rule{
	ID:       "unknown-field",
	Severity: finding.Error,
	Summary:  "The kind has no such field in this release and API version.",
	Detail: "`kubeadm init` and most components drop the field and go on, so the setting has no effect. " +
		"The usual causes are a slip in spelling, letter case or indentation, and a field that has moved.",
	Bad:  rule.Join + "  timeout: 5m\n",
	Good: rule.Join + "timeouts:\n  discovery: 5m\n",
}

var wrongType = &rule.Rule{
	ID:       "wrong-type",
	Severity: finding.Error,
	Summary:  "A value is not of its field's type.",
	Detail: "Kubernetes converts nothing: a number or a boolean where text belongs needs quotes, and the reverse must have none. " +
		"In YAML 1.1, `yes`, `no`, `on`, `off`, `y` and `n` are booleans.",
	Bad:  rule.Cluster + "apiServer:\n  extraArgs:\n    - name: profiling\n      value: false\n",
	Good: rule.Cluster + "apiServer:\n  extraArgs:\n    - name: profiling\n      value: \"false\"\n",
}

func checkFields(p *rule.Pass) {
	for _, d := range p.Documents {
		if d.Type != "" && d.Root.IsSet() {
			w := &walker{Pass: p, document: d, top: d.Root, topType: d.Type, reader: d.Reader, release: d.Release}
			w.value(d.Root, d.Type, false)
		}
	}
}

// CheckType checks a node inside a document, such as a plugin's arguments, against a type of its own.
func CheckType(p *rule.Pass, n *yamldoc.Node, t catalog.Type, reader input.Reader) {
	w := &walker{Pass: p, top: n, topType: t, reader: reader, release: p.Release}
	w.value(n, t, false)
}

// walker goes through a tree beside its type.
type walker struct {
	*rule.Pass
	// document is nil below CheckType.
	document *model.Document
	top      *yamldoc.Node
	topType  catalog.Type
	reader   input.Reader
	release  catalog.Release

	unknownFields int
	places        map[catalog.Type]map[string][]string
}

func (w *walker) value(n *yamldoc.Node, t catalog.Type, pointer bool) {
	switch {
	case n.Broken || n.Kind == yamldoc.Absent || t == catalog.Any:
	case n.Kind == yamldoc.Null && (pointer || t != catalog.Duration):
	case n.Kind == yamldoc.String && reportResidue(w.Pass, n):
	case t.IsList() && n.Kind == yamldoc.List, t.IsMap() && n.Kind == yamldoc.Map:
		for _, member := range n.Children {
			if !reportResidueInKey(w.Pass, member) {
				w.value(member, t.Elem(), false)
			}
		}
	case t.IsStruct() && n.Kind == yamldoc.Map:
		for _, entry := range n.Children {
			w.field(entry, t)
		}
	default:
		w.leaf(n, t)
	}
}

func (w *walker) field(entry *yamldoc.Node, owner catalog.Type) {
	field, known := owner.Field(entry.Name, w.release)
	if !known && w.reader.Loose {
		fields := owner.Fields(w.release)
		if i := slices.IndexFunc(fields, func(f catalog.Field) bool { return strings.EqualFold(f.Name, entry.Name) }); i >= 0 {
			field, known, entry.Name = fields[i], true, fields[i].Name
		}
	}
	switch {
	case !known:
		if !reportResidueInKey(w.Pass, entry) {
			w.reportUnknown(entry, owner)
		}
	case w.passesThroughKubeadm() && !owner.FieldReleases(entry.Name).Has(w.Release):
		w.ReportKey(unknownField, entry, "kubeadm %s passes the field on, but it %s, so the component drops it", w.Kubeadm,
			words.Availability(owner.FieldReleases(entry.Name), w.Release)).Remedy("remove it while the cluster runs %s", w.Release).Break()
	default:
		w.value(entry, field.Type, field.Pointer)
	}
}

// passesThroughKubeadm reports whether two releases read the document: kubeadm's, and then the component's.
func (w *walker) passesThroughKubeadm() bool {
	return w.document != nil && w.release != w.Release && w.ByKubeadm && !input.IsKubeadmKind(w.document.Kind)
}
