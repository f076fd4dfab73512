package kubelet

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/systemd"
)

// surroundings is the part of KubeletUnit for the settings that a hardening guide or another installer puts into a unit.
func surroundings(h *check.Host, service *systemd.Service, sure bool) {
	for _, dir := range service.Directories() {
		if willLack(h, dir.Value.Text) {
			h.FailIf(sure, "the kubelet's unit needs the directory %s for its %s, and it does not exist (%s)", dir.Value.Text, dir.Key, service.Place(dir.Value)).
				Remedy("create the directory, or remove %s= from the unit", dir.Key)
		}
	}
	if h.Kubelet.Wrapped {
		return // the wrapper may well leave the namespace
	}
	for _, setting := range service.OwnMounts() {
		h.FailIf(sure, "%s=%s (%s) gives the kubelet a mount namespace of its own, so the container runtime does not see the volumes that it mounts for pods",
			setting.Key, setting.Value.Text, service.Place(setting.Value)).Remedy("remove %s= from the kubelet's unit", setting.Key)
	}
	confinement(h, service, sure)
	mountProgram(h, service, sure)
}

// leastMemory is less than the kubelet takes before it has read its flags.
const leastMemory = 12 << 20

func confinement(h *check.Host, service *systemd.Service, sure bool) {
	report := func(outcome string) func(systemd.Setting, bool) {
		return func(setting systemd.Setting, found bool) {
			if found {
				h.FailIf(sure, "%s= (%s) %s", setting.Key, service.Place(setting.Value), outcome).Remedy("remove %s= from the kubelet's unit", setting.Key)
			}
		}
	}
	cannotMount := report("keeps the kubelet from mounting the volumes and tokens of pods")
	cannotMount(service.Forbids("CapabilityBoundingSet", "CAP_SYS_ADMIN", "21"))
	cannotMount(service.Forbids("SystemCallFilter", "mount", "@mount", "@known"))
	report("keeps the kubelet from the container runtime's socket")(service.Forbids("RestrictAddressFamilies", "AF_UNIX", "AF_LOCAL"))
	report("keeps the kubelet from listening on 127.0.0.1")(service.Forbids("RestrictAddressFamilies", "AF_INET"))
	report("cuts the kubelet off from the host's network")(service.OwnNetwork())
	report("leaves the kubelet too little memory to start; a number with no M or G counts bytes")(service.MemoryBelow(leastMemory))
}

// mountProgram follows mount-utils, which starts the program for each pod's token.
// https://github.com/kubernetes/mount-utils/blob/v0.34.4/mount_linux.go
func mountProgram(h *check.Host, service *systemd.Service, sure bool) {
	search, isSet := service.Environment["PATH"]
	hasMount := func(dir string) bool { return isProgram(h, path.Join(dir, "mount")) }
	if isSet && !slices.ContainsFunc(filepath.SplitList(search), hasMount) {
		h.FailIf(sure, "the PATH that the kubelet's unit sets does not lead to the program mount, so pods get no volumes and no tokens").
			Remedy("add /usr/sbin:/usr/bin:/sbin:/bin to it; systemd does not expand a $PATH in it")
	}
}
