package network

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var bridgeNetfilter = &check.Check{
	Name: "BridgeNetfilter", Own: true, Severity: finding.Warning,
	Summary: "Bridged packets pass through netfilter, which bridge-based network plugins such as Flannel need.",
	Remedy:  "run 'modprobe br_netfilter' and 'sysctl -w net.bridge.bridge-nf-call-iptables=1', and make both last beyond a reboot, unless the network plugin uses no bridge",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Text},
	Judge:   judgeBridgeNetfilter,
}

func judgeBridgeNetfilter(h *check.Host) {
	const sysctl = "/proc/sys/net/bridge/bridge-nf-call-iptables"
	switch err := facts.Text.Err(h, sysctl); {
	case h.LeftToInstaller():
	case facts.IsOn(h, sysctl):
		h.Pass("net.bridge.bridge-nf-call-iptables is 1")
	case probe.IsMissing(err):
		h.Warn("the kernel module br_netfilter is not loaded, so pods on a bridge cannot reach each other through a Service")
	case !h.Unknown(preflight.Warn, err):
		h.Warn("net.bridge.bridge-nf-call-iptables is 0, so br_netfilter does nothing, and pods on a bridge cannot reach each other through a Service")
	}
}
