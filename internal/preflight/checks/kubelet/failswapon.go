package kubelet

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var failSwapOn = &check.Check{
	Name: "FailSwapOn", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "Swap is off, or the kubelet has failSwapOn: false. Otherwise the kubelet does not start.",
	Remedy:  "run swapoff -a and remove swap from /etc/fstab, or set failSwapOn: false in the KubeletConfiguration",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Text},
	Judge:   judgeFailSwapOn,
}

func judgeFailSwapOn(h *check.Host) {
	devices, err := swapDevices(h)
	setting, known := h.Kubelet.Setting("failSwapOn")
	refuses := setting.IsTrue()
	switch {
	case h.Unknown(preflight.FailIf(known && refuses), err):
	case len(devices) == 0:
		h.Pass("swap is off")
	case refuses && facts.RunsFirst(h, "swapoff"):
		h.Pass("swap is on, and the kubelet's unit runs swapoff first")
	case refuses:
		failUnlessPrepared(h, known, "swap is on (%s), and with failSwapOn the kubelet does not start", strings.Join(devices, ", "))
	default:
		h.Pass("swap is on, and the kubelet has failSwapOn: false")
	}
}
