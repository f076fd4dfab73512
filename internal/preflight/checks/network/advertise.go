package network

import (
	"net/netip"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var advertiseAddress = &check.Check{
	Name: "AdvertiseAddress", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The API server's advertise address is on one of the host's interfaces. The check fails if a local etcd would have to listen on an address that the host lacks, or if no address is set and kubeadm cannot choose one.",
	Remedy:  "set localAPIEndpoint.advertiseAddress to an address of this host",
	Settles: []string{"local-endpoint@loopback"},
	When:    check.ControlPlaneSetUp,
	Needs:   []check.Need{facts.Network, facts.Text},
	Judge:   judgeAdvertiseAddress,
}

func judgeAdvertiseAddress(h *check.Host) {
	address, ok := facts.OwnAddress(h)
	given, _ := h.Advertised()
	// An API server may advertise an address that is translated on the way. etcd has to listen on it.
	_, ownURLs := h.Args("etcd.local").Last("listen-peer-urls")
	etcdListens := h.IsNew() && h.HasLocalEtcd() && !h.LocalEtcdIsAGuess() && !ownURLs && len(h.Patches) == 0 && !bindsAnyAddress(h, address)
	switch {
	case h.Unknown(preflight.FailIf(etcdListens), facts.Network.Err(h)):
	case !ok && given.IsLoopback():
		h.FailIf(!h.IsBare(), "the advertise address %s asks kubeadm for a global address on the loopback interface, which has none", given)
	case !ok:
		// Without a file, a flag of kubeadm may yet give the address.
		byFile := h.Is(preflight.Init) && h.File.Init != nil || h.Is(preflight.Join) && h.File.Join != nil
		h.FailIf(byFile && !h.IsBare(),
			"no advertise address is set, and the host has no default route with an address from which kubeadm could choose one")
	case facts.HasAddress(h, address):
		h.Pass("the advertise address %s is on this host", address)
	case etcdListens:
		h.Fail("the advertise address %s is not on this host, and etcd has to listen there", address)
	default:
		h.Warn("the advertise address %s is not on this host, which works only if NAT leads it here and etcd is external", address)
	}
}

// bindsAnyAddress reports whether the kernel lets a program listen on an address of this family that the host lacks.
func bindsAnyAddress(h *check.Host, address netip.Addr) bool {
	if address.Is6() {
		return facts.IsOn(h, "/proc/sys/net/ipv6/ip_nonlocal_bind")
	}
	return facts.IsOn(h, "/proc/sys/net/ipv4/ip_nonlocal_bind")
}
