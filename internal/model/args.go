package model

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Arg is one extra argument, from v1beta3's mapping or from the list of later versions.
type Arg struct {
	Name, Value string
	// Entry is the mapping's entry or the list's item. In a mapping, NameNode stands for the key.
	Entry, NameNode, ValueNode *yamldoc.Node
}

// Flag returns the name as Kubernetes components read it: they take _ for -.
func (a Arg) Flag() string { return strings.ReplaceAll(a.Name, "_", "-") }

func (a *Arg) is(flag string) bool { return len(a.Name) == len(flag) && a.Flag() == flag }

// Args is the extra arguments of one component, in the order of the file.
type Args []Arg

// ArgsOf reads an extraArgs or kubeletExtraArgs node. It leaves out arguments whose name is broken.
func ArgsOf(n *yamldoc.Node) Args {
	args := make(Args, 0, len(n.Children))
	for _, entry := range n.Entries() {
		name := entry.Instead(yamldoc.String, entry.Name)
		name.Pos = entry.KeyPos
		args = append(args, Arg{entry.Name, entry.Str(), entry, name, entry})
	}
	for _, item := range n.Items() {
		if name, value := item.Get("name"), item.Get("value"); !name.Broken {
			args = append(args, Arg{name.Str(), value.Str(), item, name, value})
		}
	}
	return args
}

// Last returns the argument that decides a flag of one value.
func (args Args) Last(flag string) (Arg, bool) {
	for i := range slices.Backward(args) {
		if args[i].is(flag) {
			return args[i], true
		}
	}
	return Arg{}, false
}

// All returns every argument for a flag.
func (args Args) All(flag string) Args {
	var all Args
	for _, arg := range args {
		if arg.is(flag) {
			all = append(all, arg)
		}
	}
	return all
}

// Value returns the last value of a flag, or "".
func (args Args) Value(flag string) string {
	arg, _ := args.Last(flag)
	return arg.Value
}

func (args Args) lastNamed(name string) (Arg, bool) {
	for _, arg := range slices.Backward(args) {
		if arg.Name == name {
			return arg, true
		}
	}
	return Arg{}, false
}

func (a Arg) unknown() Arg {
	a.Value, a.ValueNode = "", a.ValueNode.Instead(yamldoc.String, "")
	a.ValueNode.Broken = true
	return a
}

// Node returns the value as the component gets it, which after a merge is more than the file says.
func (a Arg) Node() *yamldoc.Node {
	if a.ValueNode.Broken || a.ValueNode.Kind == yamldoc.String && a.ValueNode.Text == a.Value {
		return a.ValueNode
	}
	return a.ValueNode.Instead(yamldoc.String, a.Value)
}

// HideReferences makes the values unknown in which the kubelet replaces $(NAME) with a variable of the pod.
func (args Args) HideReferences() {
	for i, arg := range args {
		if strings.Contains(arg.Value, "$(") {
			args[i] = arg.unknown()
		}
	}
}

// IsVariable reports whether the argument comes from extraEnvs, as a flag of etcd can.
func (a Arg) IsVariable() bool { return a.Entry != nil && a.Entry.Parent.Name == "extraEnvs" }
