package patched

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Container returns the container of a static pod that runs the target. It is absent if a patch has removed it.
func Container(pod *yamldoc.Node, target string) *yamldoc.Node {
	containers := pod.Get("spec", "containers")
	for _, container := range containers.Items() {
		if container.Get("name").Str() == target {
			return container
		}
	}
	return containers.Instead(yamldoc.Absent, "")
}
