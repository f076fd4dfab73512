// Package patched works out what kubeadm's patches make of their target.
//
// It applies what it can and never fails: the rules report a patch that is malformed, and mark those nodes broken.
package patched

import (
	"cmp"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Result is a target with patches applied.
type Result struct {
	// Root keeps the positions of what the last file wrote or changed. All other nodes have none.
	Root *yamldoc.Node
	// Misses are those of the last file.
	Misses []Miss

	target  string
	top     catalog.Type
	release catalog.Release
	steps   int
	// exact names the lists that are just as kubeadm writes them. guessed tells that a patch has changed an item of another by its index.
	exact   []string
	guessed bool
}

// MostSteps bounds the nodes that are looked at or copied. Patches that copy their own copies would otherwise never end.
const MostSteps = 2_000_000

// GaveUp reports whether the patches took more than MostSteps, so that a part of them is not applied.
func (r *Result) GaveUp() bool { return r.steps > MostSteps }

// MissKind is a way in which a patch does not fit its target.
type MissKind int

const (
	// NoPlace is at an operation's pointer, of which the part Place leads nowhere. kubeadm stops.
	NoPlace MissKind = iota
	// NoMergeKey is at the missing key of an item of the list Place. kubeadm stops.
	NoMergeKey
	// NothingToReplace is at the directive in a mapping Place that the target lacks. kubeadm drops the mapping.
	NothingToReplace
)

// Miss is something that a patch needs and does not find.
type Miss struct {
	Kind  MissKind
	At    *yamldoc.Node
	Place string
	// ByConfig tells that kubeadm's configuration can provide the place.
	ByConfig bool
}

// TypeOf returns the type of a target.
func TypeOf(target string) catalog.Type { return catalog.KindsNamed(input.TargetKind(target))[0].Type }

// Default returns a target as kubeadm makes it under a default configuration, less its flags. It is empty if the release lacks it.
func Default(target string, release catalog.Release) *Result {
	source, _ := yamldoc.NewSource([]byte(cmp.Or(catalog.PatchTargets.Detail(target, release), "{}")))
	return From(source.Whole().Root, target, release)
}

// From begins with a copy of another tree for the target.
func From(root *yamldoc.Node, target string, release catalog.Release) *Result {
	return &Result{Root: copyOf(root), target: target, top: TypeOf(target), release: release}
}

// Object returns the default of a target with those of the files applied that are meant for it.
func Object(target string, files []*input.File, release catalog.Release) *yamldoc.Node {
	return Default(target, release).Apply(files...).Root
}

// Onto is Object for another tree than the default, which it leaves as it is.
func Onto(root *yamldoc.Node, target string, files []*input.File, release catalog.Release) *yamldoc.Node {
	return From(root, target, release).Apply(files...).Root
}

// Apply applies the files that are patches for the target, in order.
func (r *Result) Apply(files ...*input.File) *Result { return r.apply(files, r.forgetPositions) }

// Merge is Apply, but all that the files have written keeps its position, and so does what had one before.
func (r *Result) Merge(files ...*input.File) *Result { return r.apply(files, func() {}) }

func (r *Result) forgetPositions() {
	for n := range r.Root.All() {
		n.Pos, n.KeyPos = yamldoc.Position{}, yamldoc.Position{}
	}
}

func (r *Result) apply(files []*input.File, beforeEach func()) *Result {
	for _, file := range files {
		if file.Patch == nil || file.Patch.Target != r.target || file.Patch.Fault != 0 {
			continue
		}
		r.Misses = nil
		beforeEach()
		for _, patch := range file.Roots() {
			if file.Patch.Type == input.JSONPatch {
				for _, operation := range patch.Items() {
					r.operate(operation)
				}
			} else if patch.Kind == yamldoc.Map && !patch.Broken && !r.GaveUp() {
				r.Root = merger{r, file.Patch.Type == input.StrategicPatch}.value(r.Root, patch, catalog.Field{Type: r.top})
			}
		}
		link(r.Root)
	}
	return r
}

// IsOwn reports whether the last file wrote or changed a node of a result.
func IsOwn(n *yamldoc.Node) bool { return n.Pos.Line > 0 }

// Own returns a copy of a result's tree with only what the last file wrote.
func Own(root *yamldoc.Node) *yamldoc.Node {
	own := copyOf(root)
	for n := range own.All() {
		n.Children = slices.DeleteFunc(n.Children, func(child *yamldoc.Node) bool { return !IsOwn(child) })
	}
	return own
}

func copyOf(n *yamldoc.Node) *yamldoc.Node {
	twin := *n
	twin.Parent, twin.Children = nil, make([]*yamldoc.Node, len(n.Children))
	for i, child := range n.Children {
		twin.Children[i] = copyOf(child)
		twin.Children[i].Parent = &twin
	}
	return &twin
}

// link gives every node the parent and the index that it has ended up with.
func link(root *yamldoc.Node) {
	root.Parent = nil
	for n := range root.All() {
		for i, child := range n.Children {
			child.Parent, child.Index = n, i
		}
	}
}

// Member returns the field, the entry or the item of a type that a name stands for. Its type is "" if there is none.
func Member(t catalog.Type, name string, release catalog.Release) catalog.Field {
	switch {
	case t.IsStruct():
		field, _ := t.Field(name, release)
		return field
	case t == catalog.Any:
		return catalog.Field{Type: t}
	}
	return catalog.Field{Type: t.Elem(), Pointer: true}
}
