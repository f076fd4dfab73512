package network

import (
	"errors"
	"math"
	"net/netip"
	"slices"
	"strings"
	"syscall"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
)

var listeners = &check.Check{
	Name: "Listeners", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "Every component can listen on the addresses and ports that it is given, including those that kubeadm's Port checks leave out, such as etcd's metrics port. A port of kube-proxy only gives a warning.",
	Remedy:  "stop the program that listens there, or give the component another port",
	When:    check.InitOrJoin,
	Needs:   []check.Need{facts.Network, facts.Port, facts.Path},
	Judge:   judgeListeners,
}

func judgeListeners(h *check.Host) {
	if h.OnlyForNewNodes() {
		return
	}
	byKubeadm := portsOf(h)
	for _, l := range facts.Listeners(h) {
		sure := !l.Optional
		if l.Component == catalog.Kubelet {
			_, sure = h.Kubelet.Setting(l.Setting)
		}
		address := netip.AddrPortFrom(l.Address, uint16(l.Port))
		isAdvertised := l.Component == catalog.Etcd && l.Given == nil && !l.Address.IsLoopback()
		if !l.Address.IsValid() || isAdvertised || l.Port > math.MaxUint16 {
			continue // the checks AdvertiseAddress and Port, and the linter, cover these
		}
		holder, err := facts.Port.Get(h, address.String())
		switch {
		case err == nil:
		case errors.Is(err, syscall.EADDRNOTAVAIL) || errors.Is(err, syscall.EAFNOSUPPORT):
			h.FailIf(sure && !h.IsBare(), "%s is to listen on %s, and the host has no such address", l.Owner(), address).
				Remedy(ownAddressRemedy)
		case !errors.Is(err, syscall.EADDRINUSE):
			h.Unknown(preflight.Warn, err)
		case slices.ContainsFunc(byKubeadm, func(p port) bool { return p.number == l.Port && facts.Port.Err(h, p.address()) != nil }):
			// It is reported, and may be ignored, under kubeadm's name.
		case l.Component == catalog.Kubelet && strings.HasPrefix(holder, "kubelet "):
			// kubeadm restarts the kubelet.
		case l.Component == catalog.Etcd && facts.EtcdIsInDoubt(h):
			h.Warn("port %d is in use%s, and %s needs it unless the cluster's etcd is external", l.Port, by(holder), l.Owner())
		default:
			h.FailIf(sure, "port %d is in use%s, and %s needs it", l.Port, by(holder), ownerWithSetting(l))
		}
	}
	h.Pass("every component can listen on its addresses and ports")
}

func ownerWithSetting(l model.Listener) string {
	if l.Component == catalog.Kubelet {
		return "the kubelet's " + l.Setting
	}
	return l.Owner()
}
