package network

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/checkname"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var forwarding = &check.Check{
	Name: "FileContent-<setting>", Severity: finding.Error,
	Summary: "IP forwarding is on in the kernel, for IPv4 and IPv6 as far as the cluster uses them.",
	Remedy:  forwardingRemedy,
	Usual:   []string{"FileContent--proc-sys-net-ipv4-ip_forward", "FileContent--proc-sys-net-ipv6-conf-default-forwarding"},
	When:    check.When{Text: "init; join by token to an IP address", Holds: func(p *preflight.Plan) bool { return p.RunsKubelet() }},
	Needs:   []check.Need{facts.Network, facts.Text},
	Judge:   judgeForwarding,
}

const forwardingRemedy = "switch forwarding on with sysctl, and keep the setting in a file in /etc/sysctl.d"

func judgeForwarding(h *check.Host) {
	for _, sysctl := range kubeadmSysctls(h) {
		forwards(h.Named(checkname.ForPath("FileContent", sysctl)), sysctl, preflight.Fail)
	}
}

const (
	forwardIPv4 = "/proc/sys/net/ipv4/ip_forward"
	forwardIPv6 = "/proc/sys/net/ipv6/conf/default/forwarding"
)

// kubeadmSysctls lists the settings that kubeadm looks at.
func kubeadmSysctls(h *check.Host) []string {
	if h.Step == preflight.Init {
		return usedSysctls(h)
	}
	if address, ok := model.ParseIP(h.DiscoveryHost()); ok {
		return sysctlsFor(address)
	}
	return nil
}

// usedSysctls lists the settings for the IP families of the host and of the cluster.
func usedSysctls(h *check.Host) []string {
	var used []netip.Addr
	if address, ok := facts.OwnAddress(h); ok {
		used = append(used, address)
	}
	for _, prefix := range h.Ranges() {
		used = append(used, prefix.Addr())
	}
	return sysctlsFor(used...)
}

func sysctlsFor(addresses ...netip.Addr) (sysctls []string) {
	if slices.ContainsFunc(addresses, netip.Addr.Is4) {
		sysctls = append(sysctls, forwardIPv4)
	}
	if slices.ContainsFunc(addresses, netip.Addr.Is6) {
		sysctls = append(sysctls, forwardIPv6)
	}
	return sysctls
}

func forwards(h *check.Host, sysctl string, level preflight.Status) {
	key := strings.ReplaceAll(strings.TrimPrefix(sysctl, "/proc/sys/"), "/", ".")
	switch text, err := facts.Text.Get(h, sysctl); {
	case h.LeftToInstaller():
	case facts.IsOn(h, sysctl):
		h.Pass("%s is 1", key)
	case probe.IsMissing(err):
		h.Report(level, "the sysctl %s does not exist, and has to be 1", key).Remedy("enable that IP family in the kernel")
	case !h.Unknown(level, err):
		h.Report(level, "the sysctl %s is %s, and has to be 1", key, strings.TrimSpace(text)).
			Remedy("run sysctl -w %s=1, and keep the setting in a file in /etc/sysctl.d", key)
	}
}
