package drift

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Kubelet lists what one document of a kubelet sets, and what does not hold under other settings. Writing a default out is no difference.
func Kubelet(document *yamldoc.Node, other *model.KubeletSettings, release catalog.Release) []Difference {
	var differences []Difference
	for _, n := range document.Entries() {
		path := n.Path()
		field, known := input.KubeletType.FieldAt(path, release)
		switch {
		case path == "apiVersion" || path == "kind" || other.HasFlag(path):
		case path == "containerRuntimeEndpoint": // kubeadm takes it from the node
		case n.Kind == yamldoc.Map && (!known || field.Type.IsStruct()):
			differences = append(differences, Kubelet(n, other, release)...)
		case !n.IsSet() || isZero(n) && !field.Pointer: // kubeadm writes such fields out, and the kubelet takes them as unset
		case n.Kind == yamldoc.Map:
			for _, entry := range n.Entries() {
				differences = appendUnlessSame(differences, entry, other.Assumed(path).Get(entry.Name))
			}
		default:
			differences = appendUnlessSame(differences, n, other.Assumed(path))
		}
	}
	return differences
}

func appendUnlessSame(differences []Difference, n, other *yamldoc.Node) []Difference {
	if other.Broken || n.IsSet() == other.IsSet() && same(n, other) {
		return differences
	}
	d := Difference{Setting: n.Path()}
	if n.IsScalar() {
		d.Setting += ": " + words.Show(n)
	}
	if other.IsScalar() {
		d.Instead = words.Show(other)
	} else if other.IsSet() {
		d.Instead = "another value"
	}
	if n.Path() == "authentication.x509.clientCAFile" {
		d.Harm = harmsAuthentication
	}
	return append(differences, d)
}

func isZero(n *yamldoc.Node) bool { return same(n, new(yamldoc.Node)) }

// same compares two values as kubeadm does after it has decoded them: 90s is 1m30s, 1024Mi is 1Gi, and an empty field is a missing one.
func same(a, b *yamldoc.Node) bool {
	switch {
	case a.Kind == yamldoc.List || b.Kind == yamldoc.List:
		return slices.EqualFunc(a.Items(), b.Items(), same)
	case a.Kind == yamldoc.Map || b.Kind == yamldoc.Map:
		return !slices.ContainsFunc(slices.Concat(a.Entries(), b.Entries()), func(entry *yamldoc.Node) bool { return !same(a.Get(entry.Name), b.Get(entry.Name)) })
	}
	return canonical(a) == canonical(b)
}

func canonical(n *yamldoc.Node) any {
	if n.IsZero() {
		return 0.0
	}
	if number, ok := n.Float(); ok {
		return number
	}
	if duration, ok := n.Duration(); ok {
		return float64(duration)
	}
	if quantity, ok := model.ParseQuantity(n.Str()); ok {
		return quantity.AsApproximateFloat64()
	}
	return n.Value()
}
