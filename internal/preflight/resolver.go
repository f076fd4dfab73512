package preflight

import (
	"net/netip"
	"strings"

	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
)

const hostResolvConf = "/etc/resolv.conf"

// Resolver is how a resolver file serves pods.
type Resolver string

// The states of a resolver file.
const (
	ResolverMissing  Resolver = "missing"
	ResolverLoopback Resolver = "loopback"
	ResolverUsable   Resolver = "usable"
)

// resolver judges a file that has been read, and returns the servers that decide.
func (f *Facts) resolver(path string) (Resolver, []string) {
	if f.Texts[path].Missing() {
		return ResolverMissing, nil
	}
	var servers []string
	for line := range strings.Lines(f.Texts[path].Value) {
		if words := strings.Fields(line); len(words) > 1 && words[0] == "nameserver" {
			if address, _ := netip.ParseAddr(words[1]); address.IsLoopback() {
				return ResolverLoopback, words[1:2]
			}
			servers = append(servers, words[1])
		}
	}
	if len(servers) == 0 {
		return ResolverLoopback, nil // a resolver with no server asks localhost
	}
	return ResolverUsable, servers
}

// effectiveResolvConf returns the file that the kubelet will use. Where none is set, kubeadm chooses by systemd-resolved.
func (j *judge) effectiveResolvConf() (path string, known bool) {
	path, known = j.kubelet.value("resolvConf", "resolv-conf")
	if j.kubelet.byKubeadm && !j.kubelet.sets("resolvConf", "resolv-conf") && j.Resolved.Value {
		return model.ResolvedResolvConf, known
	}
	return path, known
}

func (j *judge) resolvConf() {
	const name = "ResolvConf"
	path, known := j.effectiveResolvConf()
	switch state, servers := j.resolver(path); {
	case path == "":
		j.pass(name, "the kubelet's resolvConf is empty, so it reads no file")
	case state == ResolverMissing:
		j.byKubeletSettings(name, known, "the kubelet's resolvConf %s does not exist, and without it no pod starts", path)
	case j.unknown(name, failIf(known), j.Texts[path].Err):
	case len(servers) == 0:
		j.warn(name, "the kubelet's resolvConf %s names no server, so pods cannot resolve outside names", path)
	case state == ResolverLoopback:
		j.warn(name, "the kubelet's resolvConf %s names the loopback server %s, so CoreDNS will forward to itself unless it has other servers", path, servers[0])
	default:
		j.pass(name, "the kubelet's resolvConf %s names %s", path, strings.Join(servers, ", "))
	}
}
