package kubelet

import (
	"strconv"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/kubelet/eviction/helpers.go

var eviction = &rule.Rule{
	ID:       "kubelet-eviction",
	Severity: finding.Error,
	Summary:  "An eviction threshold has an unknown signal, a bad amount or no grace period.",
	Detail: "Thresholds are read only after the kubelet has reached the container runtime, and then it exits. " +
		"An amount is a quantity above zero or a percentage; 0% turns a threshold off. Each soft threshold needs a grace period.",
	Bad:  rule.Kubelet + "evictionSoft:\n  memory.available: 500Mi\n",
	Good: rule.Kubelet + "evictionSoft:\n  memory.available: 500Mi\nevictionSoftGracePeriod:\n  memory.available: 1m\n",
}

var signals = []string{
	"memory.available", "nodefs.available", "nodefs.inodesFree", "imagefs.available", "imagefs.inodesFree", "pid.available",
	"containerfs.available", "containerfs.inodesFree", "allocatableMemory.available",
}

func (c *check) eviction() {
	const gracePath = "evictionSoftGracePeriod"
	for _, period := range c.bySignal(gracePath) {
		if length, ok := period.Duration(); !ok || length < 0 {
			c.Report(eviction, period, "%s is not a grace period", words.Show(period)).Remedy("write a duration with its unit, such as 90s or 2m")
		}
	}
	for _, threshold := range c.bySignal("evictionHard") {
		c.threshold(threshold)
	}
	for _, threshold := range c.bySignal("evictionSoft") {
		if !c.threshold(threshold) {
			continue
		}
		if period := c.value(gracePath).Get(threshold.Name); period.Kind == yamldoc.Absent && !period.Broken {
			report := c.ReportKey(eviction, threshold, "the soft threshold for %s has no grace period", threshold.Name)
			c.relying(report.Remedy("add %s to %s", threshold.Name, gracePath), gracePath)
		}
	}
	for _, reclaim := range c.bySignal("evictionMinimumReclaim") {
		c.minimumReclaim(reclaim)
	}
}

// bySignal returns the entries of a mapping whose keys are signals, and reports the others.
func (c *check) bySignal(path string) []*yamldoc.Node {
	var known []*yamldoc.Node
	for _, entry := range c.entries(path) {
		if c.knownKey(eviction, entry, "eviction signal", signals) {
			known = append(known, entry)
		}
	}
	return known
}

// threshold checks one amount, and reports whether it puts a threshold in force.
func (c *check) threshold(n *yamldoc.Node) bool {
	if isOff(n) {
		return false
	}
	if strings.HasPrefix(n.Name, "containerfs.") {
		c.ReportKey(overridden, n, "the kubelet replaces a threshold for %s with that of nodefs or imagefs", n.Name).Remedy("set those instead")
	}
	if percent, isShare, ok := parsePercent(n.Str()); isShare {
		if !ok || percent < 0 || percent > 100 {
			c.Report(eviction, n, "%s is not a percentage from 0 to 100", words.Show(n)).Remedy("write one such as 10%%").Break()
		}
	} else if amount, ok := expect.Quantity(c.Pass, eviction, n); ok && amount.Sign() <= 0 {
		c.Report(eviction, n, "the threshold %s is not above zero", words.Show(n)).Remedy("raise it, or write 0%% to turn it off").Break()
	} else if ok && strings.HasSuffix(n.Name, ".available") && n.Name != "pid.available" {
		c.plausibleBytes(n, amount)
	}
	return !n.Broken
}

func (c *check) minimumReclaim(n *yamldoc.Node) {
	if percent, isShare, ok := parsePercent(n.Str()); isShare {
		if !ok || percent <= 0 {
			c.Report(eviction, n, "%s is not a percentage above 0", words.Show(n)).Remedy("write one such as 5%%, or the quantity '0'")
		}
	} else if amount, ok := expect.Quantity(c.Pass, eviction, n); ok && amount.Sign() < 0 {
		c.Report(eviction, n, "%s is negative", words.Show(n)).Remedy("use 0 or more")
	}
}

// parsePercent reads a text that ends in a percent sign, which isShare tells.
func parsePercent(text string) (percent float64, isShare, ok bool) {
	percent, err := strconv.ParseFloat(strings.TrimRight(text, "%"), 32)
	return percent, strings.HasSuffix(text, "%"), err == nil
}

func isOff(threshold *yamldoc.Node) bool { return threshold.Str() == "0%" || threshold.Str() == "100%" }
