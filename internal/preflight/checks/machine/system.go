package machine

import (
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubeadm/app/preflight/checks.go

var system = &check.Check{
	Name: "SystemVerification", Severity: finding.ErrorOrWarning,
	Summary: "The kernel's version, the options that it was built with and the host's cgroup controllers are those that this release of kubeadm asks for.",
	Remedy:  "boot a supported kernel with cgroup v2 and the needed controllers",
	When: check.When{Text: "init, join; upgrades from 1.33", Holds: func(p *preflight.Plan) bool {
		return p.RunsKubelet() && (!p.IsUpgrade() || p.Kubeadm.Has(&catalog.UpgradesVerifySystem))
	}},
	Needs: []check.Need{facts.Kernel, facts.Cgroups, facts.Modules, facts.Program, facts.KubeletVersion},
	Judge: judgeSystem,
}

// judgeSystem covers what k8s.io/system-validators does for each release of kubeadm. That library cannot stand in:
// it knows one release, and it loads a kernel module and creates a cgroup.
func judgeSystem(h *check.Host) {
	if !h.Unknown(preflight.Fail, facts.Kernel.Err(h)) {
		kernelRelease(h)
		kernelOptions(h)
	}
	if !h.Unknown(preflight.Fail, facts.Cgroups.Err(h)) {
		cgroupVersion(h)
		controllers(h)
	}
	if !h.Kubeadm.Has(&catalog.LongTermKernels) && facts.Program.Err(h, "uname") != nil && !h.IsBare() {
		h.Fail("the program uname is not on PATH, and kubeadm runs it").Remedy("install coreutils, or add its directory to root's PATH")
	}
	if _, err := facts.InstalledKubelet(h); h.Kubeadm.Has(&catalog.CgroupV1IsRefused) && err != nil && !h.IsBare() {
		h.Fail("%v", err).Remedy("install the kubelet in a directory on PATH")
	}
}

func kernelRelease(h *check.Host) {
	kernel := facts.Kernel.Value(h)
	longTerm := slices.ContainsFunc([]string{"5.4", "5.10", "5.15"}, func(series string) bool { return strings.HasPrefix(kernel.Release, series) })
	switch needs419, onlyWarns := h.Kubeadm.Has(&catalog.Kernel419), h.Kubeadm.Has(&catalog.LongTermKernels); {
	case kernel.System != "Linux":
		h.Fail("the system is %s, and a node needs Linux", kernel.System)
	case !needs419 && !kernel.AtLeast(3, 10):
		h.Fail("the kernel is %s, and 3.10 or later is needed", kernel.Release)
	case needs419 && !onlyWarns && !kernel.AtLeast(4, 19):
		h.Fail("the kernel is %s, and 4.19 or later is needed", kernel.Release)
	case onlyWarns && !longTerm && !kernel.AtLeast(6, 0):
		h.Warn("the kernel is %s, and kubeadm supports 5.4, 5.10, 5.15, 6.0 and later", kernel.Release)
	default:
		h.Pass("the kernel is %s", kernel.Release)
	}
}

func requiredOptions(h *check.Host) []string {
	options := []string{
		"NAMESPACES", "NET_NS", "PID_NS", "IPC_NS", "UTS_NS", "CGROUPS", "CPUSETS", "MEMCG", "INET", "EXT4_FS", "PROC_FS",
		"FAIR_GROUP_SCHED", "NETFILTER_XT_MATCH_COMMENT", "NETFILTER_XT_TARGET_REDIRECT",
	}
	forV1 := []string{"CGROUP_CPUACCT", "CGROUP_DEVICE", "CGROUP_FREEZER", "CGROUP_PIDS", "CGROUP_SCHED"}
	switch byCgroupVersion := h.Kubeadm.Has(&catalog.CgroupV1IsRefused); {
	case byCgroupVersion && facts.Cgroups.Value(h).V2:
		return append(options, "CGROUP_BPF", "CGROUP_PIDS", "CGROUP_SCHED")
	case byCgroupVersion || !h.Kubeadm.Has(&catalog.Kernel419):
		return append(options, forV1...)
	case !h.Kubeadm.Has(&catalog.NoFixedCgroupOptions):
		return append(append(options, forV1...), "CGROUP_BPF")
	}
	return options
}

// configsModule holds the build configuration on kernels that keep it nowhere else.
const configsModule = "configs"

func kernelOptions(h *check.Host) {
	kernel := facts.Kernel.Value(h)
	if kernel.Config == "" {
		// kubeadm would load the module. This run changes nothing, so it cannot tell what kubeadm will find there.
		h.FailIf(!facts.Modules.Value(h, configsModule)[configsModule], "the kernel's build configuration is neither in /proc/config.gz nor in /boot").
			Remedy("run modprobe configs, or put the configuration in /boot/config-%s", kernel.Release)
		return
	}
	missing := slices.DeleteFunc(requiredOptions(h), func(option string) bool {
		return kernel.BuiltWith(option, "y", "m") || option == "NETFILTER_XT_TARGET_REDIRECT" && kernel.BuiltWith("IP_NF_TARGET_REDIRECT", "y", "m")
	})
	if len(missing) > 0 {
		h.Fail("the kernel was built without options that kubeadm requires: CONFIG_%s", strings.Join(missing, ", CONFIG_"))
	}
}

func cgroupVersion(h *check.Host) {
	kubelet := facts.KubeletRelease(h)
	if h.IsUpgrade() {
		kubelet++ // kubeadm takes the installed kubelet to be one minor short of its target
	}
	switch {
	case facts.Cgroups.Value(h).V2 || !h.Kubeadm.Has(&catalog.Kernel419):
	case h.Kubeadm.Has(&catalog.CgroupV1IsRefused) && catalog.CgroupV1IsRefused.In(kubelet):
		h.Fail("the host has cgroup v1, and kubeadm wants v2 for a kubelet of %s or later", catalog.CgroupV1IsRefused.Since).
			Remedy("boot with the kernel parameter systemd.unified_cgroup_hierarchy=1; to stay on v1, set failCgroupV1: false for the kubelet and also ignore this check")
	default:
		h.Warn("the host has cgroup v1, which Kubernetes is phasing out").
			Remedy("boot with the kernel parameter systemd.unified_cgroup_hierarchy=1")
	}
}

func controllers(h *check.Host) {
	cgroups := facts.Cgroups.Value(h)
	required, optional := []string{"cpu", "cpuset", "memory", "pids"}, []string{"hugetlb", "io"}
	if !cgroups.V2 {
		required, optional = append(required, "cpuacct", "devices", "freezer"), []string{"hugetlb", "blkio"}
	} else if h.Kubeadm.Has(&catalog.Kernel419) && !facts.Kernel.Value(h).AtLeast(5, 2) {
		required = append(required, "freezer")
	}
	enabled := func(controller string) bool { return slices.Contains(cgroups.Controllers, controller) }
	if missing := slices.DeleteFunc(required, enabled); len(missing) > 0 {
		h.Fail("the host needs the cgroup controllers %s, which are not enabled", strings.Join(missing, ", ")).
			Remedy("enable them with kernel parameters such as cgroup_enable=memory, or boot a kernel that has them")
	}
	if missing := slices.DeleteFunc(optional, enabled); len(missing) > 0 {
		h.Warn("the host lacks the optional cgroup controllers %s", strings.Join(missing, ", "))
	}
}
