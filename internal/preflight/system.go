package preflight

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
)

const systemVerification = "SystemVerification"

// ConfigsModule holds the build configuration on kernels that keep it nowhere else.
const ConfigsModule = "configs"

// systemVerification covers what k8s.io/system-validators does for each release of kubeadm. That library cannot stand in:
// it knows one release, and it loads a kernel module and creates a cgroup.
func (j *judge) systemVerification() {
	if j.IsUpgrade() && j.Kubeadm.Release < 33 {
		return
	}
	if !j.unknown(systemVerification, Fail, j.Kernel.Err) {
		j.kernelRelease()
		j.kernelOptions()
	}
	if !j.unknown(systemVerification, Fail, j.Cgroups.Err) {
		j.cgroupVersion()
		j.controllers()
	}
	if j.Kubeadm.Release <= 33 && j.Programs["uname"].Err != nil && !j.isBare() {
		j.add(Result(systemVerification, Fail, "uname is not on PATH").WithRemedy("install coreutils, or mend PATH"))
	}
	if j.Kubeadm.Release >= 35 && j.installedKubelet() == nil && !j.isBare() {
		j.add(Result(systemVerification, Fail, "%s", j.unreadableKubelet()).WithRemedy("install the kubelet in a directory on PATH"))
	}
}

// atLeast compares the kernel's release with a major and a minor number.
func (k Kernel) atLeast(major, minor int) bool {
	var has [2]int
	_, _ = fmt.Sscanf(k.Release, "%d.%d", &has[0], &has[1]) // an unreadable release counts as 0.0
	return slices.Compare(has[:], []int{major, minor}) >= 0
}

func (j *judge) kernelRelease() {
	kernel := j.Kernel.Value
	longTerm := slices.ContainsFunc([]string{"5.4", "5.10", "5.15"}, func(series string) bool { return strings.HasPrefix(kernel.Release, series) })
	switch release := j.Kubeadm.Release; {
	case kernel.System != "Linux":
		j.fail(systemVerification, "the system is %s, and a node needs Linux", kernel.System)
	case release <= 31 && !kernel.atLeast(3, 10):
		j.fail(systemVerification, "the kernel is %s, and 3.10 or later is needed", kernel.Release)
	case (release == 32 || release == 33) && !kernel.atLeast(4, 19):
		j.fail(systemVerification, "the kernel is %s, and 4.19 or later is needed", kernel.Release)
	case release >= 34 && !longTerm && !kernel.atLeast(6, 0):
		j.warn(systemVerification, "the kernel is %s, and kubeadm supports 5.4, 5.10, 5.15, 6.0 and later", kernel.Release)
	default:
		j.pass(systemVerification, "the kernel is %s", kernel.Release)
	}
}

// builtWith reports whether the configuration gives an option one of the values.
func (k Kernel) builtWith(option string, values ...string) bool {
	return slices.ContainsFunc(values, func(value string) bool { return strings.Contains(k.Config, "\nCONFIG_"+option+"="+value) })
}

func (j *judge) requiredOptions() []string {
	options := []string{
		"NAMESPACES", "NET_NS", "PID_NS", "IPC_NS", "UTS_NS", "CGROUPS", "CPUSETS", "MEMCG", "INET", "EXT4_FS", "PROC_FS",
		"FAIR_GROUP_SCHED", "NETFILTER_XT_MATCH_COMMENT", "NETFILTER_XT_TARGET_REDIRECT",
	}
	forV1 := []string{"CGROUP_CPUACCT", "CGROUP_DEVICE", "CGROUP_FREEZER", "CGROUP_PIDS", "CGROUP_SCHED"}
	switch release := j.Kubeadm.Release; {
	case release >= 35 && j.Cgroups.Value.V2:
		return append(options, "CGROUP_BPF", "CGROUP_PIDS", "CGROUP_SCHED")
	case release >= 35 || release <= 31:
		return append(options, forV1...)
	case !j.Kubeadm.hasLateFixes():
		return append(append(options, forV1...), "CGROUP_BPF")
	}
	return options
}

func (j *judge) kernelOptions() {
	kernel := j.Kernel.Value
	if kernel.Config == "" {
		// kubeadm would load the module. This run changes nothing, so it cannot tell what kubeadm will find there.
		j.add(Result(systemVerification, failIf(!j.Modules.Value[ConfigsModule]), "the kernel's build configuration is neither in /proc/config.gz nor in /boot").
			WithRemedy("run modprobe configs, or put the configuration in /boot/config-%s", kernel.Release))
		return
	}
	missing := slices.DeleteFunc(j.requiredOptions(), func(option string) bool {
		return kernel.builtWith(option, "y", "m") || option == "NETFILTER_XT_TARGET_REDIRECT" && kernel.builtWith("IP_NF_TARGET_REDIRECT", "y", "m")
	})
	if len(missing) > 0 {
		j.fail(systemVerification, "the kernel needs CONFIG_%s", strings.Join(missing, ", CONFIG_"))
	}
}

// kubeletRelease is that of the installed kubelet or, where there is none yet, the wanted one.
func (j *judge) kubeletRelease() catalog.Release {
	if installed := j.installedKubelet(); installed != nil && !j.isBare() {
		return catalog.Release(installed.Minor())
	}
	return j.Kubernetes.Release
}

func (j *judge) cgroupVersion() {
	kubelet := j.kubeletRelease()
	if j.IsUpgrade() {
		kubelet++ // kubeadm takes the installed kubelet to be one minor short of its target
	}
	switch {
	case j.Cgroups.Value.V2 || j.Kubeadm.Release <= 31:
	case j.Kubeadm.Release >= 35 && kubelet >= 35:
		j.add(Result(systemVerification, Fail, "the host has cgroup v1, and kubeadm wants v2 for a kubelet of 1.35 or later").
			WithRemedy("boot with systemd.unified_cgroup_hierarchy=1, or both set failCgroupV1: false and ignore this check"))
	default:
		j.add(Result(systemVerification, Warn, "the host has cgroup v1, which Kubernetes is phasing out").
			WithRemedy("boot with systemd.unified_cgroup_hierarchy=1"))
	}
}

func (j *judge) controllers() {
	cgroups := j.Cgroups.Value
	required, optional := []string{"cpu", "cpuset", "memory", "pids"}, []string{"hugetlb", "io"}
	if !cgroups.V2 {
		required, optional = append(required, "cpuacct", "devices", "freezer"), []string{"hugetlb", "blkio"}
	} else if j.Kubeadm.Release >= 32 && !j.Kernel.Value.atLeast(5, 2) {
		required = append(required, "freezer")
	}
	enabled := func(controller string) bool { return slices.Contains(cgroups.Controllers, controller) }
	if missing := slices.DeleteFunc(required, enabled); len(missing) > 0 {
		j.fail(systemVerification, "the host needs the cgroup controllers %s", strings.Join(missing, ", "))
	}
	if missing := slices.DeleteFunc(optional, enabled); len(missing) > 0 {
		j.warn(systemVerification, "the host lacks the optional cgroup controllers %s", strings.Join(missing, ", "))
	}
}

func (j *judge) failCgroupV1() {
	const name, field, flag = "FailCgroupV1", "failCgroupV1", "fail-cgroupv1"
	release := j.Kubernetes.Release
	if !j.IsUpgrade() {
		release = min(release, j.kubeletRelease())
	}
	refuses, known := j.kubelet.isOn(field, flag)
	if !j.kubelet.sets(field, flag) {
		refuses = release >= 35
	}
	switch {
	case j.unknown(name, failIf(refuses && known), j.Cgroups.Err):
	case j.Cgroups.Value.V2:
		j.pass(name, "the host has cgroup v2")
	case refuses:
		j.byKubeletSettings(name, known, "the host has cgroup v1, and with failCgroupV1 the kubelet %s does not start", release)
	default:
		j.pass(name, "the host has cgroup v1, which the kubelet %s accepts with these settings", release)
	}
}
