package kubelet

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var swap = &check.Check{
	Name: "Swap", Severity: finding.Warning,
	Summary: "No swap is in use.",
	Remedy:  "run swapoff -a and remove swap from /etc/fstab, unless the kubelet is set up for swap",
	When:    check.InitOrJoin,
	Needs:   []check.Need{facts.Text},
	Judge:   judgeSwap,
}

func judgeSwap(h *check.Host) {
	switch devices, err := swapDevices(h); {
	case h.Unknown(preflight.Warn, err):
	case len(devices) > 0:
		h.Warn("swap is on (%s), which the kubelet accepts only with failSwapOn: false", strings.Join(devices, ", "))
	default:
		h.Pass("swap is off")
	}
}

// swapDevices lists the lines of /proc/swaps after its header. A kernel without swap has no such file.
func swapDevices(h *check.Host) (devices []string, err error) {
	table, err := facts.Text.Get(h, "/proc/swaps")
	if probe.IsMissing(err) {
		return nil, nil
	}
	_, rows, _ := strings.Cut(table, "\n")
	for row := range strings.Lines(rows) {
		if fields := strings.Fields(row); len(fields) > 0 {
			devices = append(devices, fields[0])
		}
	}
	return devices, err
}
