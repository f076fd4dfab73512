package kubelet

import (
	"cmp"
	"strconv"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var reservations = &check.Check{
	Name: "Reservations", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The node has the memory, disk space, CPUs and NUMA nodes that the kubelet's configuration reserves. Otherwise the kubelet does not start.",
	Remedy:  "lower kubeReserved, systemReserved or evictionHard in the KubeletConfiguration, or use a larger machine",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Text, facts.Memory, facts.Disk},
	Judge:   judgeReservations,
}

func judgeReservations(h *check.Host) {
	for _, resource := range []string{"cpu", "memory", "ephemeral-storage"} {
		if s := shareOf(h, resource); s.capacity > 0 && s.reserved > s.capacity {
			const message = "the kubelet is to reserve %s of %s, and does not start on a node that has %s"
			if resource == "ephemeral-storage" {
				h.FailBySetting(reservationsKnown(h), message, s.show(s.reserved), resource, s.show(s.capacity))
			} else {
				failForHardware(h, reservationsKnown(h), message, s.show(s.reserved), resource, s.show(s.capacity))
			}
		}
	}
	if online, reserved := onlineCPUs(h), reservedCPUs(h); !online.IsEmpty() && !reserved.IsSubsetOf(online) {
		_, known := h.Kubelet.Setting("reservedSystemCPUs")
		failForHardware(h, known, "reservedSystemCPUs is %s, and the kubelet does not start on a node whose CPUs are %s", reserved, online).
			Remedy("name only CPUs that this node has; they are counted from 0")
	}
	numaNodes(h)
	h.Pass("the node has what the kubelet is to reserve")
}

// failForHardware is Host.FailBySetting for a fault that no installer mends, and that so fails a bare host too.
func failForHardware(h *check.Host, known bool, format string, args ...any) *check.Result {
	if known {
		return h.Fail(format, args...)
	}
	return h.FailBySetting(known, format, args...)
}

func numaNodes(h *check.Host) {
	// A kernel without NUMA has no such file, and the kubelet then sees one node.
	nodes := parseSet(cmp.Or(facts.Text.Value(h, "/sys/devices/system/node/online"), "0"))
	if policy, known := h.Kubelet.Setting("memoryManagerPolicy"); policy.Str() == "Static" {
		for _, reservation := range h.Kubelet.Value("reservedMemory").Items() {
			if node, _ := reservation.Get("numaNode").Int(); !nodes.Contains(int(node)) {
				failForHardware(h, known, "reservedMemory names the NUMA node %d, and the kubelet does not start on a host whose nodes are %s", node, nodes).
					Remedy("name only NUMA nodes that this host has; they are counted from 0")
			}
		}
	}
	const option = "max-allowable-numa-nodes"
	most, _ := strconv.Atoi(cmp.Or(h.Kubelet.Value("topologyManagerPolicyOptions").Get(option).Str(), "8"))
	if policy, known := h.Kubelet.Setting("topologyManagerPolicy"); policy.Str() != "none" && nodes.Size() > most {
		failForHardware(h, known, "the host has %d NUMA nodes, and the kubelet's topology manager does not start with more than %d", nodes.Size(), most).
			Remedy("raise %s in topologyManagerPolicyOptions", option)
	}
}
