package kubelet

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"k8s.io/utils/cpuset"

	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// share is how much of a resource the node has, and how much of that the kubelet keeps from pods. CPU counts in thousandths.
type share struct {
	resource           string
	capacity, reserved int64
}

func (s share) show(amount int64) string {
	if s.resource == "cpu" {
		return strconv.FormatInt(amount, 10) + "m"
	}
	return words.Size(uint64(max(amount, 0)))
}

// amountOf reads a quantity, and gives 0 for one that the linter reports.
func amountOf(resource string, n *yamldoc.Node) int64 {
	// Beyond this bound sums would overflow, and no node comes near it.
	const most = 1 << 60
	quantity, _ := model.ParseQuantity(n.Text)
	amount := quantity.AsApproximateFloat64()
	if resource == "cpu" {
		amount *= 1000
	}
	return int64(math.Round(min(amount, most)))
}

// shareOf follows GetNodeAllocatableReservation. The capacity is 0 where it is not known. It needs Text, Memory and Disk.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubelet/cm/node_container_manager_linux.go
func shareOf(h *check.Host, resource string) share {
	s, signal := share{resource: resource}, ""
	for _, field := range []string{"kubeReserved", "systemReserved"} {
		s.reserved += amountOf(resource, h.Kubelet.Value(field).Get(resource))
	}
	switch resource {
	case "cpu":
		s.capacity = 1000 * int64(onlineCPUs(h).Size())
		if cpus := reservedCPUs(h); !cpus.IsEmpty() {
			s.reserved = 1000 * int64(cpus.Size())
		}
	case "memory":
		s.capacity, signal = int64(facts.Memory.Value(h)), "memory.available"
	default:
		if !h.Kubelet.Value("localStorageCapacityIsolation").IsFalse() {
			s.capacity, signal = int64(facts.Disk.Value(h, h.Kubelet.RootDir()).Size), "nodefs.available"
		}
	}
	if signal != "" && !h.Kubelet.Flag("experimental-allocatable-ignore-eviction").IsTrue() {
		s.reserved += int64(facts.Threshold(h.Kubelet.Value("evictionHard").Get(signal).Str(), uint64(s.capacity)))
	}
	return s
}

// reservationsKnown reports whether what is reserved is at least what shareOf finds.
func reservationsKnown(h *check.Host) bool {
	return slices.ContainsFunc([]string{"kubeReserved", "systemReserved", "reservedSystemCPUs", "evictionHard"}, func(field string) bool {
		_, known := h.Kubelet.Setting(field)
		return known
	})
}

// parseSet reads a list such as 0-3,8, and gives an empty set for a bad one. The bound keeps a range such as 0-9999999999 from taking minutes.
func parseSet(text string) cpuset.CPUSet {
	if slices.ContainsFunc(strings.FieldsFunc(text, unicode.IsPunct), func(number string) bool { return len(strings.TrimSpace(number)) > 4 }) {
		return cpuset.New()
	}
	set, _ := cpuset.Parse(strings.TrimSpace(text))
	return set
}

func onlineCPUs(h *check.Host) cpuset.CPUSet {
	return parseSet(facts.Text.Value(h, "/sys/devices/system/cpu/online"))
}

func reservedCPUs(h *check.Host) cpuset.CPUSet {
	return parseSet(h.Kubelet.Value("reservedSystemCPUs").Str())
}
