package model

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/version"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// CommandLine is what a static pod's program is started with: kubeadm's own arguments and those of the file.
type CommandLine struct {
	Component catalog.Component
	// Release is the one whose catalog has the program's flags. For etcd it follows the image.
	Release catalog.Release
	// Section is the mapping that holds extraArgs and extraEnvs.
	Section *yamldoc.Node
	// Args are in the order in which they apply. kubeadm's own have no Entry, and lie at the field that they come from.
	Args Args
	// Unmerged are the arguments that kubeadm drops, because their mergeMethod finds nothing to merge with.
	Unmerged Args
}

// StaticPods lists the components that kubeadm runs as static pods.
var StaticPods = []catalog.Component{catalog.APIServer, catalog.ControllerManager, catalog.Scheduler, catalog.Etcd}

// SectionPath returns the path of a static pod's settings in a ClusterConfiguration.
func SectionPath(component catalog.Component) string {
	switch component {
	case catalog.APIServer:
		return "apiServer"
	case catalog.ControllerManager:
		return "controllerManager"
	case catalog.Scheduler:
		return "scheduler"
	default:
		return "etcd.local"
	}
}

// CommandLine returns that of one of the StaticPods on the first node, or nil if the file does not start it.
func (v *View) CommandLine(component catalog.Component) *CommandLine {
	return v.commandLine(component, true)
}

// GivenArguments is CommandLine for callers that look only at the file's arguments. It saves the work of kubeadm's own where it can.
func (v *View) GivenArguments(component catalog.Component) *CommandLine {
	return v.commandLine(component, false)
}

func (v *View) commandLine(component catalog.Component, withOwn bool) *CommandLine {
	if pod := v.Pods[component]; pod != nil {
		return new(*pod.Line)
	}
	if v.Cluster == nil || v.Cluster.Root.Broken || component == catalog.Etcd && v.Cluster.Get("etcd.external").IsSet() {
		return nil
	}
	c := &CommandLine{Component: component, Release: v.Release, Section: v.Cluster.Get(SectionPath(component))}
	if component == catalog.Etcd {
		c.Release, _ = v.EtcdRelease()
	}
	given := ArgsOf(c.Section.Get("extraArgs"))
	c.Args = given
	if withOwn || !c.Section.Get("extraEnvs").IsZero() || slices.ContainsFunc(given, func(arg Arg) bool { return arg.MergeMethod() != "" }) {
		c.merge(v.ownArguments(c, given), given)
	}
	if v.SortsArguments() {
		slices.SortStableFunc(c.Args, func(a, b Arg) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Value, b.Value)) })
	}
	c.hideReferences(v.HasPatches())
	if component == catalog.Etcd {
		c.addEtcdVariables()
	}
	return c
}

// SortsArguments reports whether kubeadm sorts the file's arguments by name and value, in place of keeping their order.
func (v *View) SortsArguments() bool { return !v.KubeadmHas(&catalog.ExtraArgsKeepTheirOrder) }

// HasPatches reports whether kubeadm changes the static pods with patches, which the file does not show.
func (v *View) HasPatches() bool {
	return v.Pods == nil && (!v.Init.Get("patches.directory").IsZero() || !v.Join.Get("patches.directory").IsZero() ||
		!v.Upgrade.Get("apply.patches.directory").IsZero() || !v.Upgrade.Get("node.patches.directory").IsZero())
}

// MergeMethod returns "append" or "prepend" for an argument that extends kubeadm's own, and "" for one that replaces it.
func (a Arg) MergeMethod() string {
	if a.Entry != nil {
		for _, field := range a.Entry.Entries() {
			if field.Name == "mergeMethod" {
				return field.Str()
			}
		}
	}
	return ""
}

func (a Arg) mergedWith(own string) string {
	switch a.MergeMethod() {
	case "append":
		return own + a.Value
	case "prepend":
		return a.Value + own
	}
	return a.Value
}

// merge lets the last given argument of each name decide what becomes of kubeadm's own. Names are compared as written.
func (c *CommandLine) merge(own, given Args) {
	merged := map[*yamldoc.Node]bool{}
	c.Args = make(Args, 0, len(own)+len(given))
	for _, arg := range own {
		switch override, ok := given.lastNamed(arg.Name); {
		case !ok:
			c.Args = append(c.Args, arg)
		case override.MergeMethod() != "":
			merged[override.Entry] = true
			if override.Value = override.mergedWith(arg.Value); arg.ValueNode.Broken {
				override = override.unknown()
			}
			c.Args = append(c.Args, override)
		}
	}
	for _, arg := range given {
		if arg.MergeMethod() == "" {
			c.Args = append(c.Args, arg)
		} else if !merged[arg.Entry] {
			c.Unmerged = append(c.Unmerged, arg)
		}
	}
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

// hideReferences makes values unknown in which the kubelet replaces $(NAME) with a variable of the pod.
func (c *CommandLine) hideReferences(patched bool) {
	if !patched && c.Section.Get("extraEnvs").IsZero() {
		return
	}
	for i, arg := range c.Args {
		if strings.Contains(arg.Value, "$(") {
			c.Args[i] = arg.unknown()
		}
	}
}

// Has reports whether the flag is on the command line.
func (c *CommandLine) Has(flag string) bool {
	_, ok := c.Args.Last(flag)
	return ok
}

// Given returns the value of a flag that the file sets, or nil.
func (c *CommandLine) Given(flag string) *yamldoc.Node {
	if arg, ok := c.Args.Last(flag); ok && arg.Entry != nil {
		return arg.Node()
	}
	return nil
}

// Node returns the value as the component gets it, which after a merge is more than the file says.
func (a Arg) Node() *yamldoc.Node {
	if a.ValueNode.Broken || a.ValueNode.Kind == yamldoc.String && a.ValueNode.Text == a.Value {
		return a.ValueNode
	}
	return a.ValueNode.Instead(yamldoc.String, a.Value)
}

// Value returns the text that decides a flag of one value: the last argument, or else the program's default.
func (c *CommandLine) Value(flag string) *yamldoc.Node {
	if arg, ok := c.Args.Last(flag); ok {
		return arg.Node()
	}
	extraArgs := c.Section.Get("extraArgs")
	known, _ := c.Component.Flag(flag, c.Release)
	n := extraArgs.Instead(yamldoc.String, known.Default)
	n.Broken = extraArgs.Broken
	return n
}

// IsOn reports whether a boolean flag is known to be true.
func (c *CommandLine) IsOn(flag string) bool {
	on, _ := strconv.ParseBool(c.Value(flag).Str())
	return on
}

// Gates returns the feature gates, as of the release that the component emulates.
func (c *CommandLine) Gates() Gates {
	release := c.Release
	emulated, ok := version.ParseRelease(strings.TrimPrefix(c.Args.Value("emulated-version"), "kube="))
	if ok && emulated < release && catalog.Known().Has(emulated) {
		release = emulated
	}
	return NewGates(c.Component, release, nil, c.Args)
}
