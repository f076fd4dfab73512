package kubelet

import (
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/kubelet/apis/config/validation/validation.go

func (c *check) enforcement() {
	const listPath = "enforceNodeAllocatable"
	choices := []string{"pods", "system-reserved", "kube-reserved", "none"}
	if catalog.CompressibleEnforcement.In(c.Release) {
		choices = append(choices, "system-reserved-compressible", "kube-reserved-compressible")
	}
	list, isSet := c.given(listPath), catalog.EnforcementIsASet.In(c.Release)
	seen := map[string]bool{}
	for _, item := range list.Items() {
		target, _ := strings.CutSuffix(item.Str(), "-compressible")
		switch {
		case !expect.OneOf(c.Pass, reservation, item, choices...):
		case target == "none" && len(list.Items()) > 1:
			c.Report(reservation, item, "'none' must stand alone").Remedy("remove it, or the others")
		case seen[target]:
			c.Report(reservation, item, "%s is enforced twice", target).Remedy("remove one").WarnIf(!isSet)
		case target == "system-reserved":
			c.enforceable(item, "systemReserved")
		case target == "kube-reserved":
			c.enforceable(item, "kubeReserved")
		}
		seen[target] = true
	}

	if perClass := c.given("cgroupsPerQOS"); perClass.IsFalse() {
		enforces := func(item *yamldoc.Node) bool { return !item.Broken && (item.Str() != "none" || !isSet) }
		if slices.ContainsFunc(c.value(listPath).Items(), enforces) {
			report := c.Report(reservation, perClass, "%s, by default [pods], needs cgroupsPerQOS", listPath).Remedy("set %s to [none]", listPath)
			if !isSet {
				report.Remedy("pass the flag --enforce-node-allocatable with an empty value")
			}
			c.relying(report, listPath)
		}
	}
}

// enforceable expects the cgroup and the amounts that enforcing a reservation needs.
func (c *check) enforceable(item *yamldoc.Node, amountsPath string) {
	for _, path := range []string{amountsPath + "Cgroup", amountsPath} {
		if c.value(path).IsZero() {
			c.relying(c.Report(reservation, item, "%s needs %s, which is not set", item.Str(), path).Remedy("set it, or remove this item"), path)
			return
		}
	}
	// The systemd driver keeps only the last part of the path, and takes it for a slice.
	if cgroup := c.value(amountsPath + "Cgroup"); strings.HasSuffix(cgroup.Str(), ".service") && c.value("cgroupDriver").Str() == "systemd" {
		c.Report(reservation, cgroup, "with the systemd driver the kubelet looks for the slice %s, and exits without it", words.Quote(path.Base(cgroup.Str())+".slice")).
			Remedy("run the services in a slice of their own, and name that, as in /kube.slice").Warn()
	}
}
