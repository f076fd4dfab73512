package proxy

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/proxy/apis/config/validation/validation.go

var badMode = &rule.Rule{
	ID:       "proxy-mode",
	Severity: finding.Error,
	Summary:  "kube-proxy has no such mode, or the mode's feature gate is off.",
	Detail:   "kubeadm reports success, kube-proxy crashes on every node, and no Service can be reached.",
	Bad:      rule.Proxy + "mode: IPVS\n",
	Good:     rule.Proxy + "mode: ipvs\n",
}

var deprecatedMode = &rule.Rule{
	ID:       "proxy-mode-deprecated",
	Severity: finding.Warning,
	Summary:  "kube-proxy's ipvs mode is deprecated from 1.35.",
	Detail:   "It still works. Its successor is nftables, which needs Linux 5.13 or newer.",
	Bad:      rule.Proxy + "mode: ipvs\n",
	Good:     rule.Proxy + "mode: nftables\n",
	Version:  "1.35",
}

// mode checks the mode and returns it, or "" if it is unknown.
func (c *check) mode() string {
	n := c.Proxy.Get("mode")
	switch mode := n.Str(); {
	case n.IsZero():
		return "iptables"
	case mode == "kernelspace":
		c.Report(badMode, n, "kernelspace is the mode for Windows").Remedy("on Linux, use iptables, ipvs or nftables").WarnIf(!c.ByKubeadm)
	case mode == "none":
		c.Report(badMode, n, "kube-proxy has no mode 'none'").Remedy("to do without it, skip the phase addon/kube-proxy and remove this document")
	case !expect.OneOf(c.Pass, badMode, n, "iptables", "ipvs", "nftables"):
	case mode == "nftables":
		c.needs("NFTablesProxyMode")
	case mode == "ipvs" && catalog.Proxy.GateReleases("KubeProxyIPVS").Has(c.Release) && !c.gates.Enabled("KubeProxyIPVS"):
		c.needs("KubeProxyIPVS")
	case mode == "ipvs" && catalog.IPVSIsDeprecated.In(c.Release):
		c.Report(deprecatedMode, n, "the ipvs mode is deprecated since %s", catalog.IPVSIsDeprecated.Since).Remedy("move to nftables")
	}
	return n.Str()
}

func (c *check) needs(gate string) {
	if mode := c.Proxy.Get("mode"); !c.Proxy.Get("featureGates").Get(gate).Broken {
		expect.NeedsGate(c.Pass, badMode, mode, "the "+mode.Str()+" mode", c.gates, gate)
	}
}

// backends checks the section of each mode. kube-proxy reads its own mode's, and some of that of iptables in any mode.
func (c *check) backends(mode string) {
	const unread = "it is not read in this mode"
	expect.Between(c.Pass, badValue, c.given("iptables.masqueradeBit"), 0, 31)
	c.section(mode == "iptables" || !catalog.ProxyChecksWhatItUses.In(c.Release), unread, func() { c.syncPeriods("iptables") })
	c.section(mode == "ipvs", unread, c.ipvs)
	c.section(mode == "nftables", unread, func() {
		expect.Between(c.Pass, badValue, c.given("nftables.masqueradeBit"), 0, 31)
		c.syncPeriods("nftables")
	})
}

func (c *check) syncPeriods(section string) {
	longest, shortest := c.given(section+".syncPeriod"), c.given(section+".minSyncPeriod")
	expect.NotNegative(c.Pass, badValue, longest)
	expect.NotNegative(c.Pass, badValue, shortest)
	if !longest.IsSet() && !shortest.IsSet() || longest.Broken || shortest.Broken {
		return
	}
	period, _ := c.Proxy.Value(section + ".syncPeriod").Duration()
	if least, _ := c.Proxy.Value(section + ".minSyncPeriod").Duration(); least > period {
		if !shortest.IsSet() {
			shortest = longest
		}
		c.Report(badValue, shortest, "minSyncPeriod (%s) is longer than syncPeriod (%s)", least, period).Remedy("lower minSyncPeriod, or raise syncPeriod")
	}
}

func (c *check) ipvs() {
	c.syncPeriods("ipvs")
	for _, timeout := range []string{"ipvs.tcpTimeout", "ipvs.tcpFinTimeout", "ipvs.udpTimeout"} {
		expect.NotNegative(c.Pass, badValue, c.given(timeout))
	}
	for _, excluded := range c.given("ipvs.excludeCIDRs").Items() {
		c.cidr(excluded)
	}
	// kube-proxy tries the scheduler out, and these are the ones that Linux has.
	expect.OneOf(c.Pass, badValue, c.given("ipvs.scheduler"), "", "rr", "wrr", "lc", "wlc", "lblc", "lblcr", "dh", "sh", "sed", "nq", "mh", "fo", "ovf", "twos")
}
