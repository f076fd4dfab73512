package kubelet

import (
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var resolvConf = &check.Check{
	Name: "ResolvConf", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The resolver file that the kubelet will use exists. A loopback server in it is a warning.",
	Remedy:  "set the kubelet's resolvConf to a file on this node that names servers which pods can reach",
	When:    check.AnyNode,
	Needs:   []check.Need{facts.Text, facts.Active},
	Judge:   judgeResolvConf,
}

func judgeResolvConf(h *check.Host) {
	path, known := facts.ResolvConf(h)
	switch state, servers := facts.Resolver(h, path); {
	case path == "":
		h.Pass("the kubelet's resolvConf is empty, so it reads no file")
	case state == preflight.ResolverMissing:
		h.FailBySetting(known, "the kubelet's resolvConf %s does not exist, and without it no pod starts", path)
	case h.Unknown(preflight.FailIf(known), facts.Text.Err(h, path)):
	case len(servers) == 0:
		h.Warn("the kubelet's resolvConf %s names no server, so pods cannot resolve outside names", path)
	case state == preflight.ResolverLoopback:
		h.Warn("the kubelet's resolvConf %s names the loopback server %s, so CoreDNS will forward to itself unless it has other servers", path, servers[0])
	default:
		h.Pass("the kubelet's resolvConf %s names %s", path, strings.Join(servers, ", "))
	}
}
