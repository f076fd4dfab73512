package structure

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// isMisplaced looks for the field elsewhere in the document's type, and takes the place nearest to where it stands.
func (u unknown) isMisplaced() bool {
	here := strings.Split(u.relativePath(u.entry.Parent), ".")
	shared := func(path string) int {
		there, n := strings.Split(path, "."), 0
		for n < len(here) && n < len(there) && here[n] == there[n] {
			n++
		}
		// A place below a key that is written without a value is where a line that lacks indentation was meant to go.
		if parent := u.top.At(path); path != "" && parent.Kind == yamldoc.Null {
			return 100
		}
		return 2*n - len(there)
	}
	places := slices.Clone(u.placesOf(u.topType, u.release)[u.entry.Name])
	if len(places) == 0 {
		return false
	}
	slices.SortStableFunc(places, func(a, b string) int { return shared(b) - shared(a) })
	places = slices.DeleteFunc(places, func(path string) bool { return shared(path) < shared(places[0]) })
	u.markMisplaced(places[0])
	if places[0] == "" {
		u.report.Remedy("it belongs at the top level: check its indentation")
	} else {
		u.report.Remedy("it belongs under %s: check its indentation", words.Or(places[:min(len(places), 4)]))
	}
	return true
}

// markMisplaced keeps the field from being missed at its right place.
func (u unknown) markMisplaced(place string) {
	n := u.top
	for key := range strings.SplitSeq(strings.TrimPrefix(place+"."+u.entry.Name, "."), ".") {
		key = strings.TrimSuffix(key, "[]")
		next := n.Get(key)
		if next.Kind == yamldoc.Null {
			next.Broken = true
		}
		if !next.IsSet() {
			n.MarkMisplaced(key)
			return
		}
		n = next
	}
}

// relativePath gives a node's path from the top in the form of placesOf.
func (u unknown) relativePath(n *yamldoc.Node) string {
	switch {
	case n == u.top:
		return ""
	case n.Parent.Kind == yamldoc.List:
		return u.relativePath(n.Parent) + "[]"
	}
	return strings.TrimPrefix(u.relativePath(n.Parent)+"."+n.Name, ".")
}

// placesOf maps each field name in a type to the paths of the mappings that have it.
func (w *walker) placesOf(top catalog.Type, release catalog.Release) map[string][]string {
	if places, ok := w.places[top]; ok {
		return places
	}
	places := map[string][]string{}
	var collect func(t catalog.Type, path string)
	collect = func(t catalog.Type, path string) {
		if t.IsList() {
			collect(t.Elem(), path+"[]")
		}
		for _, field := range t.Fields(release) {
			places[field.Name] = append(places[field.Name], path)
			collect(field.Type, strings.TrimPrefix(path+"."+field.Name, "."))
		}
	}
	collect(top, "")
	if w.places == nil {
		w.places = map[catalog.Type]map[string][]string{}
	}
	w.places[top] = places
	return places
}

// isOfOtherKind looks at the top of the other kinds and, unless the field may be a slip for a sibling, inside them.
func (u unknown) isOfOtherKind(near string) bool {
	if u.document == nil || !u.ByKubeadm {
		return false
	}
	inside := ""
	for _, name := range []string{input.ClusterKind, input.InitKind, input.JoinKind, input.KubeletKind, input.ProxyKind} {
		for _, kind := range catalog.KindsNamed(name) {
			if name == u.document.Kind || input.IsKubeadmKind(name) && input.IsKubeadmKind(u.document.Kind) && kind.APIVersion != u.document.APIVersion {
				continue
			}
			switch places := u.placesOf(kind.Type, u.release)[u.entry.Name]; {
			case slices.Contains(places, "") && (u.entry.Parent == u.top || near == ""):
				u.report.Remedy("it belongs in the %s", name)
				return true
			case len(places) == 1 && near == "" && inside == "" && !strings.Contains(places[0], "[]"):
				inside = places[0] + " in the " + name
			}
		}
	}
	if inside != "" {
		u.report.Remedy("it belongs under %s", inside)
	}
	return inside != ""
}
