package kubelet

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

var room = &check.Check{
	Name: "StaticPodRoom", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "After the kubelet's reservations, the node has enough CPU and memory left for the control plane's static pods, and maxPods allows that many.",
	Remedy:  "lower kubeReserved, systemReserved or evictionHard on the control-plane nodes, or use a larger machine",
	When:    onControlPlane,
	Needs:   []check.Need{facts.Text, facts.Memory, facts.Disk},
	Judge:   judgeRoom,
}

// workingMemory is about what the control plane of an empty cluster uses, though its pods request far less.
const workingMemory = 512 << 20

// judgeRoom follows the kubelet's admission: it can evict no static pod to make room for another.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubelet/preemption/preemption.go
func judgeRoom(h *check.Host) {
	var containers []*yamldoc.Node
	pods := int64(0)
	for _, component := range model.StaticPods {
		if component != catalog.Etcd || h.HasLocalEtcd() && !h.LocalEtcdIsAGuess() {
			pods++
			containers = append(containers, patched.Object(string(component), h.Patches, h.View.Kubeadm).At("spec.containers").Items()...)
		}
	}
	for _, resource := range []string{"cpu", "memory"} {
		s, requested := shareOf(h, resource), int64(0)
		for _, container := range containers {
			request := container.Get("resources", "requests", resource)
			if !request.IsSet() {
				request = container.Get("resources", "limits", resource)
			}
			requested += amountOf(resource, request)
		}
		switch left := s.capacity - s.reserved; {
		case s.capacity == 0 || left < 0: // the check Reservations reports that
		case left < requested:
			failForHardware(h, reservationsKnown(h) || s.capacity < requested, "the control plane's pods request %s of %s, and after its reservations the kubelet admits pods only up to %s",
				s.show(requested), resource, s.show(left))
		case resource == "memory" && left < workingMemory:
			h.Warn("the kubelet leaves %s of memory for all pods, and the control plane alone uses about %s", s.show(left), s.show(workingMemory))
		}
	}
	podCount(h, pods)
	h.Pass("the control plane's %d pods fit", pods)
}

func podCount(h *check.Host, pods int64) {
	setting, known := h.Kubelet.Setting("maxPods")
	most, isNumber := setting.Int()
	if perCore, _ := h.Kubelet.Value("podsPerCore").Int(); perCore > 0 && !onlineCPUs(h).IsEmpty() {
		most = min(most, perCore*int64(onlineCPUs(h).Size()))
	}
	if !h.View.LeavesOut("proxy", "kube-proxy") && h.View.Cluster != nil {
		pods++
	}
	if isNumber && most < pods {
		failForHardware(h, known, "the kubelet runs at most %d pods, and a control-plane node has %d", most, pods).Remedy("raise maxPods or podsPerCore in the KubeletConfiguration")
	}
}
