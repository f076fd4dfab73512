package facts

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

// HostResolvConf is the resolver file of the host itself.
const HostResolvConf = "/etc/resolv.conf"

// Resolved is the service that makes kubeadm give the kubelet another resolver file.
const Resolved = "systemd-resolved"

// Resolver tells how a resolver file serves pods, and returns the servers that decide. It needs Text.
func Resolver(h *check.Host, path string) (preflight.Resolver, []string) {
	text, err := Text.Get(h, path)
	if probe.IsMissing(err) {
		return preflight.ResolverMissing, nil
	}
	servers, loopback := model.Nameservers(text)
	if loopback || len(servers) == 0 {
		return preflight.ResolverLoopback, servers // a resolver with no server asks localhost
	}
	return preflight.ResolverUsable, servers
}

// ResolvConf returns the file that the kubelet will use. Where none is set, kubeadm chooses by systemd-resolved. It needs Active.
func ResolvConf(h *check.Host) (path string, known bool) {
	setting, known := h.Kubelet.Setting("resolvConf")
	if h.Kubelet.ByKubeadm && !h.Kubelet.Written("resolvConf").IsSet() && Active.Value(h, Resolved) {
		return model.ResolvedResolvConf, known
	}
	return setting.Str(), known
}
