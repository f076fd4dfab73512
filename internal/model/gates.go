package model

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// GateSetting is one feature gate that a file sets.
type GateSetting struct {
	Name string
	On   bool
	// Node is the entry of a featureGates mapping or, if InFlag, the whole value of a feature-gates flag.
	Node   *yamldoc.Node
	InFlag bool
}

// Gates is the feature gates of one component.
type Gates struct {
	Component catalog.Component
	Release   catalog.Release
	// Settings are in the order in which they apply.
	Settings []GateSetting
}

// NewGates reads a featureGates mapping, which may be nil, and then the feature-gates flags. It passes over what is malformed.
func NewGates(component catalog.Component, release catalog.Release, mapping *yamldoc.Node, args Args) Gates {
	gates := Gates{Component: component, Release: release}
	if mapping != nil {
		for _, entry := range mapping.Entries() {
			if !entry.Broken {
				gates.Settings = append(gates.Settings, GateSetting{Name: entry.Name, On: entry.IsTrue(), Node: entry})
			}
		}
	}
	for _, arg := range args.All("feature-gates") {
		for pair := range strings.SplitSeq(arg.Value, ",") {
			name, value, _ := strings.Cut(pair, "=")
			if on, err := strconv.ParseBool(strings.TrimSpace(value)); err == nil {
				name = strings.TrimPrefix(strings.TrimSpace(name), "kube:")
				gates.Settings = append(gates.Settings, GateSetting{name, on, arg.ValueNode, true})
			}
		}
	}
	return gates
}

// Setting returns the setting that decides a gate by its name.
func (g Gates) Setting(name string) (GateSetting, bool) {
	for _, setting := range slices.Backward(g.Settings) {
		if setting.Name == name {
			return setting, true
		}
	}
	return GateSetting{}, false
}

// Enabled reports whether a feature is on. One whose gate is gone keeps its last default, and one yet to come is off.
func (g Gates) Enabled(name string) bool {
	gate, known := g.Component.Gate(name, g.Release)
	if !known {
		earlier := g.Component.GateReleases(name).Before(g.Release)
		if earlier == 0 {
			return false
		}
		gate, _ = g.Component.Gate(name, earlier.Last())
		return gate.Default
	}
	if setting, ok := g.Setting(name); ok && !gate.Locked {
		return setting.On
	}
	if all, ok := g.Setting("AllAlpha"); ok && gate.Stage == "alpha" {
		return all.On
	}
	if all, ok := g.Setting("AllBeta"); ok && gate.Stage == "beta" {
		return all.On
	}
	return gate.Default
}
