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

var badValue = &rule.Rule{
	ID:       "kubelet-value",
	Severity: finding.Error,
	Summary:  "A kubelet setting has a value that the kubelet refuses or passes over.",
	Detail: "kubeadm checks only the types in a KubeletConfiguration. The kubelet checks the values, exits and is restarted for ever, " +
		"while kubeadm waits four minutes for it. A value is judged after defaults, and a flag in kubeletExtraArgs counts before its field.",
	Bad:  rule.Kubelet + "containerLogMaxFiles: 1\n",
	Good: rule.Kubelet + "containerLogMaxFiles: 2\n",
}

var doubtfulValue = &rule.Rule{
	ID:       "kubelet-doubtful-value",
	Severity: finding.Warning,
	Summary:  "The kubelet takes a value, but it can hardly be meant.",
	Detail:   "Examples are a negative interval, and an amount of memory without a unit, which counts bytes.",
	Bad:      rule.Kubelet + "kubeReserved:\n  memory: 512m\n",
	Good:     rule.Kubelet + "kubeReserved:\n  memory: 512Mi\n",
}

const unbounded = math.MaxInt64

var ranges = []struct {
	path      string
	low, high int64
}{
	{"containerLogMaxFiles", 2, unbounded},
	{"containerLogMaxWorkers", 1, unbounded},
	{"eventBurst", 0, unbounded},
	{"eventRecordQPS", 0, unbounded},
	{"healthzPort", 0, math.MaxUint16},
	{"imageGCHighThresholdPercent", 0, 100},
	{"imageGCLowThresholdPercent", 0, 100},
	{"iptablesDropBit", 0, 31},
	{"iptablesMasqueradeBit", 0, 31},
	{"kubeAPIBurst", 0, unbounded},
	{"kubeAPIQPS", 0, unbounded},
	{"maxOpenFiles", 0, unbounded},
	{"maxParallelImagePulls", 1, unbounded},
	{"maxPods", 0, unbounded},
	{"nodeLeaseDurationSeconds", 1, unbounded},
	{"nodeStatusMaxImages", -1, unbounded},
	{"oomScoreAdj", -1000, 1000},
	{"podsPerCore", 0, unbounded},
	{"port", 1, math.MaxUint16},
	{"readOnlyPort", 0, math.MaxUint16},
	{"registryBurst", 0, unbounded},
	{"registryPullQPS", 0, unbounded},
}

func (c *check) numbers() {
	for _, allowed := range ranges {
		expect.Between(c.Pass, badValue, c.given(allowed.path), allowed.low, allowed.high)
	}
	// The kubelet sets this limit on itself, and has more than the lower number open before it has started.
	const hopeless, tight = 10, 1000
	files := c.given("maxOpenFiles")
	if limit, ok := files.Int(); ok && limit < tight {
		c.Report(badValue, files, "%d open files are too few for the kubelet", limit).Remedy("remove the setting").WarnIf(limit > hopeless)
	}
	c.processLimit()
	factor := c.given("memoryThrottlingFactor")
	if share, ok := factor.Float(); ok && (share <= 0 || share > 1) {
		c.Report(badValue, factor, "%s is out of range", words.Show(factor)).Remedy("use a number above 0 and up to 1").Break()
	}
	if logSize := c.given("containerLogMaxSize"); logSize.IsSet() {
		if size, ok := expect.Quantity(c.Pass, badValue, logSize); ok {
			c.wholeBytes(badValue, logSize, size)
		}
	}
}

// processLimit allows for the threads of runc, which count against a pod's limit while its containers are made.
func (c *check) processLimit() {
	const hopeless, tight = 5, 32
	n := c.given("podPidsLimit")
	if limit, _ := n.Int(); limit > 0 && limit < tight {
		c.Report(badValue, n, "a limit of %d processes and threads is too low for pods to start", limit).
			Remedy("use a limit such as 4096, or -1 for none").WarnIf(limit > hopeless)
	}
}

func (c *check) durations() {
	c.positive(c.given("syncFrequency"))
	timeout := c.given("runtimeRequestTimeout")
	if c.positive(timeout); duration(timeout) > 0 && duration(timeout) < time.Second {
		c.Report(doubtfulValue, timeout, "the kubelet exits unless the runtime answers within %s", duration(timeout)).Remedy("use a longer time, such as 2m")
	}
	if interval := c.given("fileCheckFrequency"); interval.IsSet() && c.value("staticPodPath").Str() != "" {
		c.positive(interval)
	}
	c.durationBetween(c.given("containerLogMonitorInterval"), 3*time.Second, unbounded)
	c.durationBetween(c.given("imageMaximumGCAge"), 0, unbounded)
	if catalog.MinimumImageAgeIsValidated.In(c.Release) {
		c.durationBetween(c.given("imageMinimumGCAge"), 0, unbounded)
	}
	for _, path := range []string{
		"authentication.webhook.cacheTTL", "authorization.webhook.cacheAuthorizedTTL", "authorization.webhook.cacheUnauthorizedTTL",
		"cpuManagerReconcilePeriod", "evictionPressureTransitionPeriod", "fileCheckFrequency", "httpCheckFrequency", "imageMinimumGCAge",
		"nodeStatusReportFrequency", "nodeStatusUpdateFrequency", "streamingConnectionIdleTimeout",
	} {
		if duration(c.settings.Written(path)) < 0 {
			expect.NotNegative(c.Pass, doubtfulValue, c.given(path))
		}
	}
}

func (c *check) positive(n *yamldoc.Node) {
	if duration, ok := n.Duration(); ok && duration <= 0 {
		c.Report(badValue, n, "the duration %s is not above zero", words.Show(n)).Remedy("use a duration above zero").Break()
	}
}

func (c *check) durationBetween(n *yamldoc.Node, low, high time.Duration) {
	if duration, ok := n.Duration(); ok && (duration < low || duration > high) {
		report := c.Report(badValue, n, "%s is out of range", words.Show(n)).Remedy("use a duration from %s to %s", low, high.Truncate(time.Second)).Break()
		if high == unbounded {
			report.Remedy("use %s or more", low)
		}
	}
}

func (c *check) choices() {
	c.choice(badValue, "authorization.mode", "Webhook", "AlwaysAllow")
	c.choice(badValue, "configMapAndSecretChangeDetectionStrategy", "Watch", "Cache", "Get")
	c.choice(badValue, "hairpinMode", "promiscuous-bridge", "hairpin-veth", "none")
	c.cgroupDriver()
	expect.ContentType(c.Pass, badValue, c.given("contentType"))
	expect.HiddenMetricsVersion(c.Pass, badValue, c.given("showHiddenMetricsForVersion"))
	if once := c.given("runOnce"); once.IsTrue() {
		c.Report(badValue, once, "with runOnce the kubelet exits as soon as it has started").Remedy("remove the setting")
	}
}

// cgroupDriver allows for the kubelet's taking every other word for cgroupfs, so that a slip in that one word does no harm.
func (c *check) cgroupDriver() {
	choose := func() { c.choice(badValue, "cgroupDriver", "systemd", "cgroupfs") }
	if words.Nearest(c.given("cgroupDriver").Str(), []string{"cgroupfs"}) != "" {
		c.Unapplied("it counts as cgroupfs", choose)
	} else {
		choose()
	}
}

// choice expects a setting, where the file gives one, to be one of the choices.
func (c *check) choice(r *rule.Rule, path string, choices ...string) {
	if n := c.given(path); n.IsSet() {
		expect.OneOf(c.Pass, r, n, choices...)
	}
}
