package kubeletconfig

import (
	"encoding/json"
	"reflect"
	"slices"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// filledByKubeadm lists the fields to which kubeadm gives a value before it stores the document.
var filledByKubeadm = []string{
	"authentication.anonymous.enabled", "authentication.webhook.enabled", "authentication.x509.clientCAFile", "authorization.mode",
	"cgroupDriver", "clusterDNS", "clusterDomain", "healthzBindAddress", "healthzPort", "rotateCertificates", "staticPodPath",
}

// form writes a document as it comes out of kubeadm, which decodes it into a Go struct and encodes that.
type form struct {
	release catalog.Release
	// settings gives the fields that kubeadm fills in. Without it they stay as they are.
	settings *model.KubeletSettings
	// keepUnknown keeps the fields that the release lacks, which kubeadm drops.
	keepUnknown bool
	// kept is set for a merge, and holds the paths that come from the stored document. They, and unset fields, stay as they are.
	kept map[string]bool
	// misfit is a value that kubeadm could not decode. It is written as it is.
	misfit *yamldoc.Node
}

// uploadForm writes what kubeadm stores for a KubeletConfiguration on a host without systemd-resolved.
func uploadForm(desired, cluster input.Part, target version.Target) *form {
	view := model.NewView(&input.File{ByKubeadm: true, Parts: []input.Part{desired, cluster}}, target)
	// A field that the catalog lacks may be real on a newer release.
	return &form{release: target.Kubeadm, settings: view.KubeletOf(nil), keepUnknown: target.IsNewer()}
}

func (f *form) document(name string, root *yamldoc.Node) (document, error) {
	text, err := yaml.Marshal(f.object(root, input.KubeletType))
	if err != nil {
		return document{}, err
	}
	return parse(name, string(text), input.KubeletKind)
}

func (f *form) object(n *yamldoc.Node, t catalog.Type) map[string]any {
	object := map[string]any{}
	for _, field := range t.Fields(f.release) {
		child := n.Get(field.Name)
		if f.fills(child) {
			child = f.settings.Value(child.Path())
		}
		if value := f.field(child, field); !isOmitted(value, field) {
			object[field.Name] = value
		}
	}
	for _, entry := range n.Entries() {
		if _, known := t.Field(entry.Name, f.release); !known && f.keepUnknown && !f.isPlaceholder(entry, t) {
			object[entry.Name] = entry.Value()
		}
	}
	return object
}

func (f *form) fills(n *yamldoc.Node) bool {
	return f.settings != nil && slices.Contains(filledByKubeadm, n.Path()) && (f.kept == nil || n.IsSet() && !f.kept[n.Path()])
}

// isPlaceholder reports whether an entry is only what another release's kubeadm writes for a field that is not set.
func (f *form) isPlaceholder(entry *yamldoc.Node, t catalog.Type) bool {
	in := t.FieldReleases(entry.Name)
	if in == 0 {
		return false
	}
	other := form{release: in.Last(), keepUnknown: true}
	field, _ := t.Field(entry.Name, other.release)
	return reflect.DeepEqual(other.field(entry, field), other.field(new(yamldoc.Node), field))
}

func (f *form) field(n *yamldoc.Node, field catalog.Field) any {
	if field.Pointer && !n.IsSet() {
		return nil
	}
	return f.value(n, field.Type)
}

// isOmitted follows encoding/json, to which a struct is never empty, even one that is written as a number.
func isOmitted(value any, field catalog.Field) bool {
	if value == nil || field.Pointer || !field.OmitEmpty || field.Type.IsStruct() || field.Type == catalog.DurationOrInt {
		return value == nil && field.OmitEmpty
	}
	v := reflect.ValueOf(value)
	return v.IsZero() || (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() == 0
}

func (f *form) value(n *yamldoc.Node, t catalog.Type) any {
	switch {
	case t.IsStruct() && (n.Kind == yamldoc.Map || !n.IsSet()):
		return f.object(n, t)
	case (t.IsList() || t.IsMap()) && !n.IsSet():
		return nil
	case t.IsList() && n.Kind == yamldoc.List:
		items := []any{}
		for _, item := range n.Items() {
			items = append(items, f.value(item, t.Elem()))
		}
		return items
	case t.IsMap() && n.Kind == yamldoc.Map:
		entries := map[string]any{}
		for _, entry := range n.Entries() {
			entries[entry.Name] = f.value(entry, t.Elem())
		}
		return entries
	}
	if value, ok := scalar(n, t); ok {
		return value
	}
	if !f.kept[n.Path()] {
		f.misfit = n
	}
	return n.Value()
}

// scalar decodes a value into the Go type that kubeadm has for it, which then writes 90s as 1m30s and 1024Mi as 1Gi.
func scalar(n *yamldoc.Node, t catalog.Type) (any, bool) {
	switch {
	case t == catalog.Duration || t == catalog.DurationOrInt && n.Kind == yamldoc.String:
		duration, ok := n.Duration()
		return duration.String(), ok || !n.IsSet()
	case t == catalog.DurationOrInt || t.IsInteger():
		return decode[int64](n)
	case t.IsFloat():
		return decode[float64](n)
	case t == catalog.Bool:
		return decode[bool](n)
	case t == catalog.String:
		return decode[string](n)
	case t == catalog.Quantity:
		quantity, ok := model.QuantityOf(n)
		return quantity.String(), ok || !n.IsSet()
	case t == catalog.Time:
		moment, ok := decode[time.Time](n)
		return moment.UTC().Format(time.RFC3339), ok
	}
	return nil, false
}

func decode[T any](n *yamldoc.Node) (T, bool) {
	var value T
	if !n.IsSet() {
		return value, true
	}
	text, err := json.Marshal(n.Value())
	ok := err == nil && json.Unmarshal(text, &value) == nil
	return value, ok
}
