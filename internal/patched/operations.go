package patched

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Steps splits a JSON pointer that begins with '/'.
func Steps(pointer string) []string {
	steps := strings.Split(pointer, "/")[1:]
	for i, step := range steps {
		steps[i] = strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
	}
	return steps
}

// A copied node takes memory too, so it counts for many steps.
const copyCost = 20

// operate applies one operation of a JSON patch. A test is taken to pass.
func (r *Result) operate(operation *yamldoc.Node) {
	op, path, value := operation.Get("op").Str(), operation.Get("path"), operation.Get("value")
	if op == "move" || op == "copy" {
		if value = r.take(operation.Get("from"), op == "move"); value == nil {
			return
		}
		op, value = "add", copyOf(value)
		for n := range value.All() {
			n.Pos, n.KeyPos = path.Pos, path.Pos
			r.steps += copyCost
		}
	}
	switch {
	case op == "remove":
		r.take(path, true)
	case op == "replace" && path.Kind == yamldoc.String && path.IsZero() && value.Kind == yamldoc.Map:
		r.Root = copyOf(value)
	case op == "add" || op == "replace":
		if place, ok := r.find(path); ok {
			place.put(copyOf(value), op == "replace")
		}
	}
}

// take returns the node at a pointer, or nil if it is not known.
func (r *Result) take(pointer *yamldoc.Node, remove bool) *yamldoc.Node {
	at, ok := r.find(pointer)
	if !ok || at.isVague() {
		r.guessed = r.guessed || ok
		return nil
	}
	index := at.index()
	if index < 0 {
		r.miss(pointer, at.walked)
		return nil
	}
	n := at.parent.Children[index]
	if remove {
		at.parent.Children = slices.Delete(at.parent.Children, index, index+1)
	}
	return n
}

// place is where a pointer leads: to the last step walked, within parent.
type place struct {
	*Result
	pointer, parent *yamldoc.Node
	field           catalog.Field
	walked          []string
}

// find follows a pointer to its last step. It makes a missing mapping or list, so that what is put there can still be judged.
func (r *Result) find(pointer *yamldoc.Node) (place, bool) {
	if !strings.HasPrefix(pointer.Str(), "/") || r.GaveUp() {
		return place{}, false
	}
	steps := Steps(pointer.Str())
	at := place{r, pointer, r.Root, catalog.Field{Type: r.top}, nil}
	for i, step := range steps {
		r.steps += len(at.parent.Children)
		if at.walked = steps[:i+1]; !IsOwn(at.parent) {
			at.parent.Pos, at.parent.KeyPos = pointer.Pos, pointer.Pos
		}
		if at.parent.Broken || at.parent.Kind < yamldoc.List || i+1 == len(steps) || at.isVague() {
			break
		}
		index, member := at.index(), Member(at.field.Type, step, r.release)
		if index < 0 {
			if r.miss(pointer, at.walked); at.parent.Kind == yamldoc.List {
				return at, false
			}
			index = len(at.parent.Children)
			made := at.parent.Add(step, yamldoc.Map, "")
			if made.Pos, made.KeyPos = pointer.Pos, pointer.Pos; member.Type.IsList() {
				made.Kind = yamldoc.List
			}
		}
		at.parent, at.field = at.parent.Children[index], member
	}
	r.guessed = r.guessed || len(at.walked) < len(steps) && at.isVague()
	return at, len(at.walked) == len(steps) && at.parent.Kind >= yamldoc.List && !at.parent.Broken
}

func (r *Result) miss(pointer *yamldoc.Node, steps []string) {
	if last := len(r.Misses) - 1; last < 0 || r.Misses[last].At != pointer {
		byConfig := r.target == input.KubeletTarget || slices.Contains(steps, "env")
		r.Misses = append(r.Misses, Miss{At: pointer, Place: "/" + strings.Join(steps, "/"), ByConfig: byConfig})
	}
}

func (at place) step() string { return at.walked[len(at.walked)-1] }

// isVague reports whether the step is an index into a list whose length and order follow from kubeadm's configuration.
func (at place) isVague() bool {
	if at.parent.Kind != yamldoc.List || at.parent.Name == "command" && at.step() == "0" || slices.Contains(at.exact, at.parent.Name) {
		return false
	}
	return at.target == input.KubeletTarget ||
		input.TargetKind(at.target) == "Pod" && slices.Contains([]string{"command", "env", "volumeMounts", "volumes"}, at.parent.Name)
}

// index returns that of the step's member, or -1. A negative step counts from the end.
func (at place) index() int {
	members := at.parent.Children
	if at.parent.Kind == yamldoc.Map {
		return slices.IndexFunc(members, func(entry *yamldoc.Node) bool { return entry.Name == at.step() })
	}
	index, err := strconv.Atoi(at.step())
	if err != nil || index >= len(members) || index < -len(members) {
		return -1
	}
	return (index + len(members)) % len(members)
}

func (at place) put(value *yamldoc.Node, replace bool) {
	parent, index := at.parent, at.index()
	value.Name = ""
	if parent.Kind == yamldoc.Map {
		value.Name, replace = at.step(), true
	}
	isEnd := at.step() == "-" || at.step() == "-1" || at.step() == strconv.Itoa(len(parent.Children))
	switch {
	case at.isVague():
		at.guessed = at.guessed || replace
		if key := at.field.MergeKey; replace && key != "" {
			// The item that gives way is taken to be the one of the same name.
			parent.Children = slices.DeleteFunc(parent.Children, func(item *yamldoc.Node) bool { return item.Get(key).Text == value.Get(key).Text })
		}
		parent.Children = append(parent.Children, value)
	case index >= 0 && replace:
		parent.Children[index] = value
	case parent.Kind == yamldoc.Map || isEnd && !replace:
		parent.Children = append(parent.Children, value)
	case index >= 0:
		parent.Children = slices.Insert(parent.Children, index, value)
	default:
		at.miss(at.pointer, at.walked)
	}
}
