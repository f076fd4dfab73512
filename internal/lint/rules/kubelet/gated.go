package kubelet

import (
	"math"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/kubelet/apis/config/validation/validation.go

var needsGate = &rule.Rule{
	ID:       "kubelet-needs-gate",
	Severity: finding.Error,
	Summary:  "A kubelet setting belongs to a feature whose gate is off.",
	Detail:   "The kubelet exits. Turn the gate on in the KubeletConfiguration's featureGates, or remove the setting.",
	Bad:      rule.Kubelet + "cpuCFSQuotaPeriod: 10ms\n",
	Good:     rule.Kubelet + "cpuCFSQuotaPeriod: 10ms\nfeatureGates:\n  CustomCPUCFSQuotaPeriod: true\n",
}

func (c *check) gatedFields() {
	period := c.given("cpuCFSQuotaPeriod")
	if length, ok := period.Duration(); ok && length != 100*time.Millisecond && c.needs("CustomCPUCFSQuotaPeriod", period, "a period other than 100ms") {
		c.durationBetween(period, time.Millisecond, time.Second)
	}
	if age := c.given("imageMaximumGCAge"); duration(age) != 0 {
		c.needs("ImageMaximumGCAge", age, "a maximum age for images")
	}
	if bootstrap := c.given("serverTLSBootstrap"); bootstrap.IsTrue() {
		c.needs("RotateKubeletServerCertificate", bootstrap, "requesting a serving certificate")
	}
	if query := c.given("enableSystemLogQuery"); query.IsTrue() {
		c.needs("NodeLogQuery", query, "querying the node's logs")
	}
	if restart := c.gatedByDefault("crashLoopBackOff.maxContainerRestartPeriod", "KubeletCrashLoopBackOffMax"); restart.IsSet() {
		// The kubelet compares whole milliseconds.
		c.durationBetween(restart, time.Second, 5*time.Minute+time.Millisecond-1)
	}
	c.swap()
	c.memoryQoS()
}

// gatedByDefault checks a setting that must be there just when its gate is on, and returns it if it is to be used.
// Its default follows the document's gate, so a flag that says the opposite leaves the kubelet with neither or both.
func (c *check) gatedByDefault(path, gate string) *yamldoc.Node {
	if n := c.given(path); !n.IsZero() && !c.settings.Written(path).IsZero() {
		if c.needs(gate, n, n.Name) {
			return n
		}
	} else if flag, ok := c.gates.Setting(gate); ok && flag.InFlag && c.value(path).IsZero() == c.gates.Enabled(gate) {
		c.Report(conflict, flag.Node, "the flag and the document disagree on %s, so the default of %s does not fit the gate", gate, path).
			Remedy("set the gate in one place")
	}
	return &c.absent
}

func (c *check) swap() {
	behavior := c.given("memorySwap.swapBehavior")
	if behavior.IsZero() || !c.needs("NodeSwap", behavior, "a swap behavior") {
		return
	}
	switch behavior.Str() {
	case "UnlimitedSwap":
		c.Report(badValue, behavior, "UnlimitedSwap was removed in 1.30").Remedy("use LimitedSwap or NoSwap")
	case "WorkloadControlledSwap":
		c.needs("WorkloadControlledSwap", behavior, "WorkloadControlledSwap")
	default:
		expect.OneOf(c.Pass, badValue, behavior, "NoSwap", "LimitedSwap")
	}
}

func (c *check) memoryQoS() {
	const formerDefault = 0.9
	factor := c.given("memoryThrottlingFactor")
	if share, ok := factor.Float(); ok && share != formerDefault && catalog.ThrottlingNeedsMemoryQoS.In(c.Release) {
		c.needs("MemoryQoS", factor, "throttling memory")
	}
	switch policy := c.given("memoryReservationPolicy"); policy.Str() {
	case "":
	case "TieredReservation":
		c.needs("MemoryQoS", policy, "TieredReservation")
	case "Soft", "Hard":
		c.needs("NodeMemoryReservationPolicy", policy, "the policy "+policy.Str())
	default:
		expect.OneOf(c.Pass, badValue, policy, "None", "TieredReservation")
	}
}

func (c *check) userNamespaces() {
	const unit, idsPath = 1 << 16, "userNamespaces.idsPerPod"
	ids := c.given(idsPath)
	perPod, isSet := ids.Int()
	switch {
	case !isSet:
		perPod = unit
	case perPod < unit || perPod > math.MaxUint32 || perPod%unit != 0:
		c.Report(badValue, ids, "%s is not a multiple of %d that fits in 32 bits", words.Show(ids), unit).Remedy("use %d or a multiple of it", unit)
		return
	}
	counts := catalog.IDsPerPodCounts.In(c.Release)
	if perPod != unit && !counts {
		c.Report(overridden, ids, "before %s the kubelet gives each pod %d IDs whatever this says", catalog.IDsPerPodCounts.Since, unit).
			Remedy("remove it, or deploy a newer release")
		perPod = unit
	}
	if !isSet && !c.given("maxPods").IsSet() || counts && !c.gates.Enabled("UserNamespacesSupport") {
		return
	}
	// The first range is the host's.
	available := (1<<32)/perPod - 1
	if counts {
		available--
	}
	if pods, _ := c.value("maxPods").Int(); pods > available {
		report := c.Report(conflict, c.firstGiven(idsPath, "maxPods"), "there are not enough user IDs to give %d to each of %d pods", perPod, pods)
		c.relying(report.Remedy("lower maxPods or %s", idsPath), "maxPods")
	} else if (1<<32)%perPod != 0 {
		c.Report(doubtfulValue, ids, "the kubelet starts with this only if /etc/subuid and /etc/subgid give the user 'kubelet' a multiple of it").
			Remedy("use a power of two")
	}
}

// duration returns a setting's duration, and 0 if it has none.
func duration(n *yamldoc.Node) time.Duration {
	length, _ := n.Duration()
	return length
}
