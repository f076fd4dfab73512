package proxy

import (
	"path"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/expect"
	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// This file follows
// https://github.com/kubernetes/kubernetes/blob/v1.37.3/pkg/proxy/apis/config/validation/validation.go

var badValue = &rule.Rule{
	ID:       "proxy-value",
	Severity: finding.Error,
	Summary:  "A kube-proxy setting has a value that kube-proxy refuses.",
	Detail: "kubeadm checks only the types in a KubeProxyConfiguration and reports success. kube-proxy then crashes on every node. " +
		"A fault in the section of another mode is a warning.",
	Bad:  rule.Proxy + "iptables:\n  minSyncPeriod: 1m\n",
	Good: rule.Proxy + "iptables:\n  minSyncPeriod: 1m\n  syncPeriod: 5m\n",
}

// mountedKubeconfig is the only kubeconfig in the pods of kubeadm's DaemonSet.
const mountedKubeconfig = "/var/lib/kube-proxy/kubeconfig.conf"

func (c *check) values() {
	expect.Between(c.Pass, badValue, c.given("oomScoreAdj"), -1000, 1000)
	expect.AtLeast(c.Pass, badValue, c.given("conntrack.maxPerCore"), 0)
	expect.AtLeast(c.Pass, badValue, c.given("conntrack.min"), 0)
	for _, path := range []string{
		"configSyncPeriod", "conntrack.tcpEstablishedTimeout", "conntrack.tcpCloseWaitTimeout", "conntrack.udpTimeout", "conntrack.udpStreamTimeout",
	} {
		expect.NotNegative(c.Pass, badValue, c.given(path))
	}
	expect.AtLeast(c.Pass, badValue, c.given("clientConnection.burst"), 0)
	c.Unapplied("kube-proxy works on, since it writes only events", func() { expect.ContentType(c.Pass, badValue, c.given("clientConnection.contentType")) })
	expect.HiddenMetricsVersion(c.Pass, badValue, c.given("showHiddenMetricsForVersion"))
	if c.Proxy.Get("logging").IsSet() {
		expect.Logging(c.Pass, badValue, func(path string) *yamldoc.Node { return c.given("logging." + path) }, c.gates)
	}

	if file := c.given("clientConnection.kubeconfig"); c.ByKubeadm && file.Str() != "" && path.Clean(file.Str()) != mountedKubeconfig {
		c.Report(badValue, file, "kube-proxy's pods have no file %s", words.Show(file)).Remedy("remove the setting: kubeadm mounts %s", mountedKubeconfig)
	}
	if ports := c.given("portRange"); !catalog.ProxyChecksWhatItUses.In(c.Release) {
		if _, _, ok := model.ParsePortRange(ports.Str()); !ok {
			c.Report(badValue, ports, "%s is not a range of ports", words.Show(ports)).Remedy("remove it: it has no effect")
		}
	}
}

func (c *check) localTraffic() {
	mode := c.given("detectLocalMode")
	expect.OneOf(c.Pass, badValue, mode, "", "ClusterCIDR", "NodeCIDR", "BridgeInterface", "InterfaceNamePrefix")
	for _, needed := range [][2]string{{"BridgeInterface", "detectLocal.bridgeInterface"}, {"InterfaceNamePrefix", "detectLocal.interfaceNamePrefix"}} {
		if mode.Str() == needed[0] && c.given(needed[1]).IsZero() {
			c.Report(badValue, mode, "%s needs %s, which is not set", needed[0], needed[1]).Remedy("set it, or use another mode")
		}
	}
	c.section(mode.IsZero() || mode.Str() == "ClusterCIDR" || !catalog.ProxyChecksWhatItUses.In(c.Release),
		"it is not read with this detectLocalMode", c.clusterRanges)
}
