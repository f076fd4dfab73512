package preflight

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/checkname"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

const (
	forwardIPv4     = "/proc/sys/net/ipv4/ip_forward"
	forwardIPv6     = "/proc/sys/net/ipv6/conf/default/forwarding"
	bridgeNetfilter = "/proc/sys/net/bridge/bridge-nf-call-iptables"
)

func (f *Facts) isOn(sysctl string) bool { return strings.HasPrefix(f.Texts[sysctl].Value, "1") }

// forwarding checks each IP family in use: under kubeadm's name where kubeadm looks, and under our own where it does not.
func (j *judge) forwarding() {
	var used, byKubeadm []netip.Addr
	if address, ok := j.ownAddress(j.Network.Value); ok {
		used = append(used, address)
	}
	for _, prefix := range j.ranges() {
		used = append(used, prefix.Addr())
	}
	if j.Step == Init {
		byKubeadm = used
	} else if address, ok := model.ParseIP(j.discoveryHost()); ok {
		byKubeadm = []netip.Addr{address}
	}
	for _, family := range []struct {
		is     func(netip.Addr) bool
		sysctl string
	}{{netip.Addr.Is4, forwardIPv4}, {netip.Addr.Is6, forwardIPv6}} {
		switch {
		case slices.ContainsFunc(byKubeadm, family.is):
			j.forwards(checkname.ForPath("FileContent", family.sysctl), family.sysctl, Fail)
		case slices.ContainsFunc(used, family.is) || len(used)+len(byKubeadm) == 0 && family.sysctl == forwardIPv4:
			j.forwards("IPForwarding", family.sysctl, failIf(j.isNew()))
		}
	}
}

func (j *judge) forwards(name, sysctl string, level Status) {
	key := strings.ReplaceAll(strings.TrimPrefix(sysctl, "/proc/sys/"), "/", ".")
	switch text := j.Texts[sysctl]; {
	case j.leftToInstaller(name):
	case j.isOn(sysctl):
		j.pass(name, "%s is 1", key)
	case text.Missing():
		j.add(Result(name, level, "%s does not exist, and has to be 1", key).WithRemedy("enable that IP family in the kernel"))
	case !j.unknown(name, level, text.Err):
		j.add(Result(name, level, "%s is %s, and has to be 1", key, strings.TrimSpace(text.Value)).
			WithRemedy("run sysctl -w %s=1, and keep the setting in /etc/sysctl.d", key))
	}
}

func (j *judge) bridgeNetfilter() {
	const name = "BridgeNetfilter"
	switch text := j.Texts[bridgeNetfilter]; {
	case j.leftToInstaller(name):
	case j.isOn(bridgeNetfilter):
		j.pass(name, "net.bridge.bridge-nf-call-iptables is 1")
	case text.Missing():
		j.warn(name, "br_netfilter is not loaded, so pods on a bridge cannot reach each other through a service")
	case !j.unknown(name, Warn, text.Err):
		j.warn(name, "net.bridge.bridge-nf-call-iptables is 0, so with br_netfilter idle, pods on a bridge cannot reach each other through a service")
	}
}
