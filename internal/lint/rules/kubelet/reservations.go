package kubelet

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/kubelet/apis/config/validation/validation.go
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/cmd/kubelet/app/server.go

var reservation = &rule.Rule{
	ID:       "kubelet-reservation",
	Severity: finding.Error,
	Summary:  "Resources cannot be reserved or enforced as written.",
	Detail: "This covers kubeReserved, systemReserved, qosReserved, reservedSystemCPUs and enforceNodeAllocatable. " +
		"The kubelet reads most of them only after it has reached the container runtime, and then exits.",
	Bad:  rule.Kubelet + "systemReserved:\n  memory: 512MB\n",
	Good: rule.Kubelet + "systemReserved:\n  memory: 512Mi\n",
}

// mostCPUs is the most that Linux can be built for.
const mostCPUs = 8192

const hugePagesPrefix = "hugepages-"

func (c *check) reservations() {
	cpus := c.given("reservedSystemCPUs")
	if !cpus.IsZero() {
		c.cpuList(cpus)
	}
	for _, entry := range slices.Concat(c.entries("kubeReserved"), c.entries("systemReserved")) {
		if entry.Name == "cpu" && !c.value("reservedSystemCPUs").IsZero() {
			c.Report(overridden, entry, "the kubelet counts the CPUs in reservedSystemCPUs in place of this").Remedy("remove one of the two")
		} else {
			c.reserved(entry)
		}
	}
	for _, entry := range c.entries("qosReserved") {
		if !c.knownKey(reservation, entry, "resource for qosReserved named", []string{"memory"}) {
			continue
		}
		percent, err := strconv.Atoi(strings.TrimRight(entry.Str(), "%"))
		if err != nil || percent < 0 || percent > 100 || !strings.HasSuffix(entry.Str(), "%") {
			c.Report(reservation, entry, "%s is not a whole percentage from 0 to 100", words.Show(entry)).Remedy("write one such as 50%%")
		} else if !c.gates.Enabled("QOSReserved") && !c.isGateOpen("QOSReserved") {
			c.Report(overridden, entry, "this has no effect while the feature gate QOSReserved is off").Remedy("turn the gate on, or remove the setting")
		}
	}
}

func (c *check) cpuList(cpus *yamldoc.Node) {
	for span := range strings.SplitSeq(cpus.Str(), ",") {
		from, to, isRange := strings.Cut(span, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.Atoi(from)
		if last, lastErr := strconv.Atoi(to); firstErr != nil || lastErr != nil || first > last || last >= mostCPUs {
			c.Report(reservation, cpus, "%s is not a list of CPUs", words.Show(cpus)).Remedy("write their numbers with no spaces, such as 0,1 or 0-3").Break()
			return
		}
	}
	for _, path := range []string{"systemReservedCgroup", "kubeReservedCgroup"} {
		if c.value(path).Str() != "" {
			c.Report(reservation, cpus, "reservedSystemCPUs cannot be set together with %s", path).Remedy("remove one of the two")
		}
	}
}

func (c *check) reserved(entry *yamldoc.Node) {
	pageSize, isPages := strings.CutPrefix(entry.Name, hugePagesPrefix)
	if isPages = isPages && catalog.ReservedHugePages.In(c.Release); !isPages &&
		!c.knownKey(reservation, entry, "resource to reserve named", []string{"cpu", "memory", "ephemeral-storage", "pid"}) {
		return
	}
	amount, ok := expect.Quantity(c.Pass, reservation, entry)
	switch {
	case !ok:
	case amount.Sign() < 0:
		c.Report(reservation, entry, "%s is negative", words.Show(entry)).Remedy("use 0 or more").Break()
	case isPages:
		if page, ok := model.ParseQuantity(pageSize); !ok || page.Value() <= 0 || amount.Value()%page.Value() != 0 {
			c.Report(reservation, entry, "%s is not a whole number of pages of the size %s", words.Show(entry), words.Quote(pageSize)).
				Remedy("write a multiple of the size, such as hugepages-2Mi: 64Mi").Break()
		}
	case entry.Name == "cpu" && amount.CmpInt64(mostCPUs) > 0:
		c.Report(reservation, entry, "%s is more CPUs than any node has", words.Show(entry)).Remedy("for thousandths of a CPU, use a small m, as in 500m")
	case entry.Name == "cpu" && amount.CmpInt64(100) >= 0:
		c.Report(doubtfulValue, entry, "%s reserves that many whole CPUs, and the kubelet exits on a node with fewer", words.Show(entry)).
			Remedy("for thousandths of a CPU, add an m, as in 500m")
	case entry.Name == "memory" || entry.Name == "ephemeral-storage":
		c.plausibleBytes(entry, amount)
	}
}

// plausibleBytes warns of an amount of memory or disk that is so small that its unit must be missing or wrong.
func (c *check) plausibleBytes(n *yamldoc.Node, amount resource.Quantity) {
	if amount.Sign() > 0 && amount.CmpInt64(100_000) < 0 && strings.Trim(n.Str(), "0123456789.m") == "" {
		c.Report(doubtfulValue, n, "%s is only %g bytes", words.Show(n), amount.AsApproximateFloat64()).Remedy("add a unit, such as Mi or Gi")
	}
}

// wholeBytes expects an amount that the kubelet can take as an integer, which rules out any fraction, even that of 1.5Gi.
func (c *check) wholeBytes(r *rule.Rule, n *yamldoc.Node, amount resource.Quantity) {
	if _, ok := amount.AsInt64(); !ok {
		c.Report(r, n, "the kubelet cannot take %s as a number of bytes", words.Show(n)).Remedy("write a whole number with its unit, such as 1536Mi").Break()
	}
}

// totalReserved adds up a resource in kubeReserved and systemReserved.
func (c *check) totalReserved(name string) (total resource.Quantity, known bool) {
	for _, path := range []string{"kubeReserved", "systemReserved"} {
		entry := c.value(path).Get(name)
		amount, ok := model.ParseQuantity(entry.Str())
		if !ok && !entry.IsZero() {
			return total, false
		}
		total.Add(amount)
	}
	return total, true
}
