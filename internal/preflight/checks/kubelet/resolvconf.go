package kubelet

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/patched"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var resolvConf = &check.Check{
	Name: "ResolvConf", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The file in the kubelet's resolvConf exists, and names DNS servers that pods can reach. The check fails if the file is missing or has a nameserver line with no address, or if on an init it has no server, or only servers that would make CoreDNS forward queries to itself.",
	Remedy:  "set the kubelet's resolvConf to a file on this node that names DNS servers which pods can reach",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Text, facts.Active},
	Judge:   judgeResolvConf,
}

func judgeResolvConf(h *check.Host) {
	path, known := facts.ResolvConf(h)
	switch state, servers := facts.Resolver(h, path); {
	case path == "":
		h.Pass("the kubelet's resolvConf is empty, so it reads no file")
	case state == preflight.ResolverMissing && facts.RunsFirst(h, path):
		h.Pass("the kubelet's unit makes %s", path)
	case state == preflight.ResolverMissing:
		failUnlessPrepared(h, known, "the kubelet's resolvConf %s does not exist, and without it no pod starts", path)
	case h.Unknown(preflight.FailIf(known), facts.Text.Err(h, path)):
	case hasBareNameserver(facts.Text.Value(h, path)):
		h.FailBySetting(known, "the kubelet's resolvConf %s has a line 'nameserver' with no address, and the kubelet starts no pod with such a file", path).
			Remedy("give that line its address, or remove it")
	case len(servers) == 0:
		h.FailIf(known && getsUsualCoreDNS(h), "the kubelet's resolvConf %s names no server, so CoreDNS exits on this node, and pods cannot resolve outside names", path)
	case state == preflight.ResolverLoopback:
		h.FailIf(known && getsUsualCoreDNS(h) && !slices.ContainsFunc(strings.Split(facts.Text.Value(h, path), "\n"), namesOtherServer),
			"the kubelet's resolvConf %s names the loopback server %s, so CoreDNS will forward to itself unless it has other servers", path, servers[0])
	case h.IsNew() && !slices.ContainsFunc(servers, func(server string) bool { return !isClusterDNS(h, server) }):
		h.FailIf(known && getsUsualCoreDNS(h), "the kubelet's resolvConf %s names only the cluster's own DNS at %s, which does not run yet and would forward to itself", path, servers[0]).
			Remedy("put a nameserver outside the cluster into that file; an earlier installation may have left the present one")
	default:
		h.Pass("the kubelet's resolvConf %s names %s", path, strings.Join(servers, ", "))
	}
}

// hasBareNameserver follows parseResolvConf. A template leaves such a line for an empty variable.
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/pkg/kubelet/network/dns/dns.go
func hasBareNameserver(text string) bool {
	return slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool { return strings.TrimSpace(line) == "nameserver" })
}

// getsUsualCoreDNS reports whether this host is about to run kubeadm's CoreDNS, which forwards to the resolver file's servers and exits at a loop.
func getsUsualCoreDNS(h *check.Host) bool {
	return h.Is(preflight.Init) && !h.IsBare() && !h.View.LeavesOut("dns", "coredns") && !patched.Targets(h.Patches, "corednsdeployment")
}

// isClusterDNS knows a Service's address, and the one that node-local DNS has under kubespray.
func isClusterDNS(h *check.Host, server string) bool {
	address, _ := netip.ParseAddr(server)
	dns, _ := h.View.DNSAddress()
	return server == "169.254.25.10" || address.IsValid() && address == dns
}

func namesOtherServer(line string) bool {
	servers, loopback := model.Nameservers(line)
	return len(servers) > 0 && !loopback
}
