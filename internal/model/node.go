package model

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// IsControlPlane reports whether an init or join document makes a control-plane node.
func (d *Document) IsControlPlane() bool {
	return d.Kind == input.InitKind || d.Get("controlPlane").IsSet()
}

// IsWindowsNode reports whether an init or join document is for a Windows node, which only its runtime's named pipe tells.
func (d *Document) IsWindowsNode() bool {
	return strings.HasPrefix(d.Get("nodeRegistration.criSocket").Str(), "npipe://")
}

// Skips reports whether a document lists a phase in its skipPhases.
func (d *Document) Skips(phase string) bool {
	return slices.Contains(d.Get("skipPhases").Strings(), phase)
}

// LeavesOut reports whether kubeadm is told not to install an add-on, by its field or by its phase.
func (v *View) LeavesOut(field, phase string) bool {
	return v.Cluster.Get(field+".disabled").IsTrue() || v.Init.Skips("addon") || v.Init.Skips("addon/"+phase)
}

// NodeName returns the name of the first node: the file's, or else that of its host if that is known.
func (v *View) NodeName() *yamldoc.Node {
	n := v.Init.Get("nodeRegistration.name")
	if n.IsZero() && v.Hostname != "" {
		return n.Instead(yamldoc.String, v.Hostname)
	}
	return n
}
