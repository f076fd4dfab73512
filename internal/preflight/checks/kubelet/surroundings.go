package kubelet

import (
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
}
