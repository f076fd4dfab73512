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

// RunningCommandLine reads that of a container in a manifest, which belongs to no section of a configuration.
func RunningCommandLine(container *yamldoc.Node, component catalog.Component, release catalog.Release) *CommandLine {
	args, _ := ReadContainer(container, component)
	return &CommandLine{Component: component, Release: release, Section: new(yamldoc.Node), Args: args}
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
	if v.HasPatches() || !c.Section.Get("extraEnvs").IsZero() {
		c.Args.HideReferences()
	}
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
