package catalog

import (
	_ "embed" // for the tables
	"slices"
	"strings"
)

var (
	//go:embed data/flags.tsv
	flagTable table
	//go:embed data/gates.tsv
	gateTable table
)

// Component is a program with flags or feature gates of its own.
type Component string

// The components, under the names of their programs.
const (
	APIServer         Component = "kube-apiserver"
	ControllerManager Component = "kube-controller-manager"
	Etcd              Component = "etcd"
	Kubeadm           Component = "kubeadm"
	Kubelet           Component = "kubelet"
	Proxy             Component = "kube-proxy"
	Scheduler         Component = "kube-scheduler"
)

// Flag is one command-line flag.
type Flag struct {
	Name string
	// Type is what the flag's value calls itself, such as "duration" or "mapStringString".
	Type               string
	Default            string
	Deprecated, Hidden bool
	// Successor is the flag that the deprecation notice names.
	Successor string
	// Field is the dotted path of the KubeletConfiguration field that a kubelet flag overrides.
	Field string
}

func decodeFlag(name string, r row) Flag {
	flagType, fallback, traits := r.next(), r.next(), r.next()
	return Flag{
		Name:       name,
		Type:       flagType,
		Default:    fallback,
		Deprecated: strings.Contains(traits, "deprecated"),
		Hidden:     strings.Contains(traits, "hidden"),
		Successor:  r.next(),
		Field:      r.next(),
	}
}

// Flag looks up a flag by its name without dashes.
func (c Component) Flag(name string, r Release) (Flag, bool) {
	found, ok := flagTable.find(r, string(c), name)
	return decodeFlag(name, found), ok
}

// Flags lists the component's flags by name.
func (c Component) Flags(r Release) []Flag { return collect(flagTable, r, string(c), decodeFlag) }

// FlagReleases returns the releases in which the component has a flag.
func (c Component) FlagReleases(name string) Releases { return flagTable.releases(string(c), name) }

// Gate is one feature gate.
type Gate struct {
	Name string
	// Stage is "alpha", "beta", "ga" or "deprecated".
	Stage           string
	Default, Locked bool
	// Needs lists the gates that must be on while this one is.
	Needs []string
}

func decodeGate(name string, r row) Gate {
	return Gate{Name: name, Stage: r.next(), Default: r.next() == "true", Locked: r.next() == "true", Needs: splitList(r.next())}
}

// sharedGates returns the key of the rows that the components of Kubernetes all have. No row has the key "".
func (c Component) sharedGates() string {
	if slices.Contains([]Component{APIServer, ControllerManager, Kubelet, Proxy, Scheduler}, c) {
		return "*"
	}
	return ""
}

// Gate looks up a feature gate.
func (c Component) Gate(name string, r Release) (Gate, bool) {
	found, ok := gateTable.find(r, c.sharedGates(), name)
	if !ok {
		found, ok = gateTable.find(r, string(c), name)
	}
	return decodeGate(name, found), ok
}

// Gates lists the component's feature gates.
func (c Component) Gates(r Release) []Gate {
	return append(collect(gateTable, r, c.sharedGates(), decodeGate), collect(gateTable, r, string(c), decodeGate)...)
}

// GateReleases returns the releases in which the component has a gate.
func (c Component) GateReleases(name string) Releases {
	return gateTable.releases(c.sharedGates(), name) | gateTable.releases(string(c), name)
}
