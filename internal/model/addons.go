package model

import "slices"

// LeavesOut reports whether kubeadm is told not to install an add-on, by its field or by its phase.
func (v *View) LeavesOut(field, phase string) bool {
	skipped := v.Init.Get("skipPhases").Strings()
	return v.Cluster.Get(field+".disabled").IsTrue() || slices.Contains(skipped, "addon") || slices.Contains(skipped, "addon/"+phase)
}
