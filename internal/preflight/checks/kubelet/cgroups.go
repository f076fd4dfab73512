package kubelet

import (
	"path"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var cgroups = &check.Check{
	Name: "KubeletCgroups", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The cgroup file system is mounted and writable, and the cgroups that the kubelet's cgroupRoot, kubeReservedCgroup and systemReservedCgroup name exist. With LimitedSwap, the host has cgroup v2.",
	Remedy:  "create the cgroup with every controller before the kubelet starts, as a systemd slice or in an ExecStartPre of its unit, or remove the setting from the kubelet's configuration",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Cgroups, facts.Text, facts.Path, facts.Runtime, facts.Program, readOnly},
	Judge:   judgeCgroups,
}

const cgroupRoot = "/sys/fs/cgroup"

func judgeCgroups(h *check.Host) {
	if h.LeftToInstaller() || h.Unknown(preflight.Warn, facts.Cgroups.Err(h)) {
		return
	}
	hierarchy(h)
	if swap, known := h.Kubelet.Setting("memorySwap.swapBehavior"); swap.Str() == "LimitedSwap" && !facts.Cgroups.Value(h).V2 {
		h.FailBySetting(known, "the host has cgroup v1, and with LimitedSwap the kubelet does not start").
			Remedy("boot with the kernel parameter systemd.unified_cgroup_hierarchy=1, or set the kubelet's memorySwap.swapBehavior to NoSwap")
	}
	if root, known := h.Kubelet.Setting("cgroupRoot"); strings.Trim(root.Str(), "/") != "" && h.Kubelet.Value("cgroupsPerQOS").IsTrue() {
		expectCgroup(h, "cgroupRoot", strings.Split(strings.Trim(root.Str(), "/"), "/"), known)
	}
	enforced, known := h.Kubelet.Setting("enforceNodeAllocatable")
	for _, item := range enforced.Strings() {
		owner, _, isReservation := strings.Cut(item, "-reserved")
		name := h.Kubelet.Value(owner + "ReservedCgroup").Str()
		if !isReservation || name == "" {
			continue
		}
		parts := strings.Split(strings.TrimPrefix(name, "/"), "/")
		if usesSystemd(h) {
			parts = strings.Split(strings.TrimSuffix(path.Base(name), ".slice"), "-")
		}
		expectCgroup(h, owner+"ReservedCgroup", parts, known)
	}
	h.Pass("the cgroups that the kubelet expects are there")
}

// hierarchy follows validateSystemRequirements, and what the drivers need to make a cgroup.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubelet/cm/container_manager_linux.go
func hierarchy(h *check.Host) {
	written := cgroupRoot
	if !facts.Cgroups.Value(h).V2 {
		written += "/memory"
	}
	if mounts, err := facts.Text.Get(h, "/proc/self/mounts"); !facts.Cgroups.Value(h).V2 && err == nil {
		unmounted := []string{"cpu", "cpuacct", "cpuset", "memory"}
		for line := range strings.Lines(mounts) {
			if columns := strings.Fields(line); len(columns) > 3 && columns[2] == "cgroup" {
				unmounted = slices.DeleteFunc(unmounted, func(name string) bool { return slices.Contains(strings.Split(columns[3], ","), name) })
			}
		}
		if len(unmounted) > 0 {
			failUnlessPrepared(h, true, "the kubelet does not start, since these cgroup controllers are not mounted: %s", strings.Join(unmounted, ", ")).
				Remedy("mount them under %s, or boot with the kernel parameter systemd.unified_cgroup_hierarchy=1", cgroupRoot)
			return
		}
	}
	if readOnly.Value(h, written) {
		failUnlessPrepared(h, true, "the kubelet cannot make the pods' cgroups, since %s is read-only", written).Remedy("mount it read-write")
	}
	if _, known := h.Kubelet.Setting("cgroupDriver"); usesSystemd(h) && !facts.Exists(h, systemdMark) && facts.Program.Err(h, "systemctl") != nil {
		h.FailBySetting(known, "the kubelet's cgroup driver is systemd, and the host has no systemd").Remedy("set the kubelet's cgroupDriver to cgroupfs, and give the container runtime the same driver")
	}
}

func usesSystemd(h *check.Host) bool {
	if runtime := facts.Runtime.Value(h); runtime.TellsDriver && h.Kubelet.Gates().Enabled("KubeletCgroupDriverFromCRI") {
		return runtime.CgroupDriver == "systemd"
	}
	return h.Kubelet.Value("cgroupDriver").Str() == "systemd"
}

// cgroupPath returns where a driver has a cgroup. systemd's makes a slice of each part, named after all the parts so far.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubelet/cm/cgroup_manager_linux.go
func cgroupPath(h *check.Host, parts []string) string {
	if !usesSystemd(h) {
		return path.Join("/", path.Join(parts...))
	}
	dir, name := "/", ""
	for _, part := range parts {
		name += strings.ReplaceAll(part, "-", "_")
		dir, name = path.Join(dir, name+".slice"), name+"-"
	}
	return dir
}

func expectCgroup(h *check.Host, field string, parts []string, known bool) {
	dir := cgroupPath(h, parts)
	lacks := lackingControllers(h, dir)
	const message = "the kubelet does not start without the cgroup %s for its %s, which is missing for the controllers %s"
	switch {
	case len(lacks) == 0 || facts.RunsFirst(h, dir):
	case h.KubeletSources.Service.Starts(path.Base(dir)):
		// systemd makes a slice for every controller that it manages, and on v1 those are not all.
		if !facts.Cgroups.Value(h).V2 && slices.Contains(lacks, "cpuset") {
			failUnlessPrepared(h, known, message, dir, field, "cpuset")
		}
	default:
		failUnlessPrepared(h, known, message, dir, field, strings.Join(lacks, ", "))
	}
}

// lackingControllers follows the two functions Validate.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubelet/cm/cgroup_v2_manager_linux.go
func lackingControllers(h *check.Host, dir string) []string {
	host := facts.Cgroups.Value(h)
	return slices.DeleteFunc([]string{"cpu", "cpuacct", "cpuset", "hugetlb", "memory", "pids", "systemd"}, func(controller string) bool {
		if host.V2 {
			enabled := strings.Fields(facts.Text.Value(h, path.Join(cgroupRoot, dir, "cgroup.controllers")))
			return !slices.Contains(host.Controllers, controller) || slices.Contains(enabled, controller)
		}
		return !facts.Exists(h, path.Join(cgroupRoot, controller)) || facts.Exists(h, path.Join(cgroupRoot, controller, dir))
	})
}
