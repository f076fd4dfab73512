package kubelet

import (
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/kubelet/apis/config/validation/validation.go

var conflict = &rule.Rule{
	ID:       "kubelet-conflict",
	Severity: finding.Error,
	Summary:  "A kubelet setting needs or excludes another.",
	Detail: "The kubelet exits. The other setting may be a default. Where it can come from outside the file, " +
		"as on a join, in a drop-in or with patches, the finding is a warning.",
	Bad:  rule.Kubelet + "imageGCHighThresholdPercent: 70\n",
	Good: rule.Kubelet + "imageGCHighThresholdPercent: 70\nimageGCLowThresholdPercent: 60\n",
}

func (c *check) conflicts() {
	c.imageCollection()

	if pulls := c.given("maxParallelImagePulls"); pulls.IsSet() {
		if count, _ := pulls.Int(); count > 1 && c.value("serializeImagePulls").IsTrue() {
			report := c.Report(conflict, pulls, "%d pulls cannot run at once while serializeImagePulls is true", count)
			c.relying(report.Remedy("set serializeImagePulls to false"), "serializeImagePulls")
		}
	}
	if query := c.given("enableSystemLogQuery"); query.IsTrue() && c.value("enableSystemLogHandler").IsFalse() {
		c.Report(conflict, query, "logs cannot be queried while enableSystemLogHandler is false").Remedy("set enableSystemLogHandler to true, or enableSystemLogQuery to false")
	}
	if group := c.given("systemCgroups"); group.Str() != "" && c.value("cgroupRoot").IsZero() {
		c.relying(c.Report(conflict, group, "systemCgroups needs cgroupRoot, which is not set").Remedy("set cgroupRoot, usually to /"), "cgroupRoot")
	}
	if burst := c.given("kubeAPIBurst"); burst.IsSet() && burst.IsZero() {
		if rate, _ := c.value("kubeAPIQPS").Int(); rate > 0 {
			c.relying(c.Report(conflict, burst, "with kubeAPIQPS at %d, a burst of 0 lets the kubelet send no request", rate).Remedy("use 1 or more"), "kubeAPIQPS")
		}
	}
}

func (c *check) imageCollection() {
	const lowPath, highPath = "imageGCLowThresholdPercent", "imageGCHighThresholdPercent"
	if at := c.firstGiven(lowPath, highPath); at.IsSet() {
		low, hasLow := c.value(lowPath).Int()
		if high, hasHigh := c.value(highPath).Int(); hasLow && hasHigh && low >= high {
			report := c.Report(conflict, at, "%s (%d) is not below %s (%d)", lowPath, low, highPath, high)
			c.relying(report.Remedy("set both, the low one below the high one"), lowPath, highPath)
		}
	}
	if maximum := c.given("imageMaximumGCAge"); duration(maximum) > 0 {
		if minimum := duration(c.value("imageMinimumGCAge")); duration(maximum) <= minimum {
			report := c.Report(conflict, maximum, "%s is not longer than imageMinimumGCAge (%s)", words.Show(maximum), minimum)
			c.relying(report.Remedy("raise it, or lower imageMinimumGCAge"), "imageMinimumGCAge")
		}
	}
}

func (c *check) shutdown() {
	const totalPath = "shutdownGracePeriod"
	total, critical := c.given(totalPath), c.given("shutdownGracePeriodCriticalPods")
	usable := true
	for _, period := range []*yamldoc.Node{total, critical} {
		length := duration(period)
		if length > 0 && usable {
			usable = c.needs("GracefulNodeShutdown", period, "a grace period for shutdown")
		}
		if length != 0 && length < time.Second && c.gates.Enabled("GracefulNodeShutdown") {
			c.Report(badValue, period, "the grace period %s is less than a second", words.Show(period)).Remedy("use 1s or more, or 0s for none").Break()
		}
	}
	if usable && duration(critical) > max(duration(total), 0) && !c.value(totalPath).Broken {
		report := c.Report(conflict, critical, "%s is longer than the %s (%s) that it is part of", words.Show(critical), totalPath, duration(total))
		c.relying(report.Remedy("raise %s", totalPath), totalPath)
	}

	byPriority := c.given("shutdownGracePeriodByPodPriority")
	if !byPriority.IsZero() && c.needs("GracefulNodeShutdownBasedOnPodPriority", byPriority, "shutting down by priority") &&
		(duration(total) > 0 || duration(critical) > 0) {
		c.Report(conflict, byPriority, "shutdownGracePeriodByPodPriority cannot be set together with %s or shutdownGracePeriodCriticalPods", totalPath).Remedy("keep either the list by priority or the two periods")
	}
}
