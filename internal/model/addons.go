package model

import "slices"

// LeavesOut reports whether kubeadm is told not to install an add-on, by its field or by its phase.
func (v *View) LeavesOut(field, phase string) bool {
	return v.Cluster.Get(field+".disabled").IsTrue() || v.Init.Skips("addon") || v.Init.Skips("addon/"+phase)
}

// Skips reports whether a document lists a phase in its skipPhases.
func (d *Document) Skips(phase string) bool {
	return slices.Contains(d.Get("skipPhases").Strings(), phase)
}
