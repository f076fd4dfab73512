package runtime

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var cgroupDriver = &check.Check{
	Name: "CgroupDriver", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The kubelet and the running container runtime use the same cgroup driver. On cgroup v1, the check only warns if the kubelet uses systemd and the runtime cgroupfs, since pods still start.",
	Remedy:  "give both the same driver, usually with cgroupDriver: systemd for the kubelet and SystemdCgroup = true for containerd, and restart containerd",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Runtime, facts.Cgroups},
	Judge:   judgeCgroupDriver,
}

func judgeCgroupDriver(h *check.Host) {
	if h.LeftToInstaller() {
		return
	}
	setting, known := h.Kubelet.Setting("cgroupDriver")
	driver := setting.Str()
	perQOS, perQOSKnown := h.Kubelet.Setting("cgroupsPerQOS")
	switch runtime, err := facts.Runtime.Get(h); {
	case err != nil:
		h.Skip(runtimeIsSilent)
	case runtime.Name == "containerd" && runtime.CgroupDriver == "systemd" && perQOS.IsFalse():
		// https://github.com/opencontainers/runc/blob/v1.3.0/libcontainer/specconv/spec_linux.go
		h.FailBySetting(perQOSKnown, "with cgroupsPerQOS: false the kubelet gives a pod no parent cgroup, and runc's systemd driver starts no pod without one").
			Remedy("remove cgroupsPerQOS from the KubeletConfiguration, or use the cgroupfs driver for both")
	case runtime.TellsDriver && h.Kubelet.Gates().Enabled("KubeletCgroupDriverFromCRI"):
		h.Pass("the kubelet takes the %s driver from %s", runtime.CgroupDriver, runtime.Name)
	case runtime.CgroupDriver == "":
		h.Skip("%s %s does not tell its cgroup driver", runtime.Name, runtime.Version)
	case driver == "systemd" && runtime.CgroupDriver == "cgroupfs" && facts.Cgroups.Err(h) == nil && !facts.Cgroups.Value(h).V2:
		// On cgroup v2, systemd removes the controllers from under the containers.
		h.Warn("the kubelet's cgroup driver is systemd and that of %s is cgroupfs; on cgroup v1 pods still run, but outside the kubelet's limits, and on v2 they would not run", runtime.Name)
	case runtime.CgroupDriver != driver:
		h.FailBySetting(known, "the kubelet's cgroup driver is %s and that of %s is %s, and pods need them to agree", driver, runtime.Name, runtime.CgroupDriver)
	default:
		h.Pass("the kubelet and %s both use the %s cgroup driver", runtime.Name, driver)
	}
}
