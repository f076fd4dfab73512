package network

import (
	"net/netip"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var ownTraffic = &check.Check{
	Name: "OwnTraffic", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The host's firewall lets the host connect to itself, at the ports that kubeadm, the kubelet's health probes and the API server use. At stage bare the check only warns.",
	Remedy:  "make the host's firewall accept everything on the loopback interface lo, and see that lo is up",
	When:    check.InitOrJoin,
	Needs:   []check.Need{facts.Network, ownObstacle},
	Judge:   judgeOwnTraffic,
}

// ownObstacle is why the host cannot connect to a listener of its own, or "".
var ownObstacle = &check.Keyed[string]{Name: "own-port", Read: probe.TryOwnPort}

func judgeOwnTraffic(h *check.Host) {
	if h.OnlyForNewNodes() {
		return
	}
	own, _ := facts.OwnAddress(h)
	for _, listener := range facts.Listeners(h) {
		address := listener.Address
		switch {
		case (listener.Component == catalog.APIServer || h.ControlPlane && listener.Setting == "port") && address.IsUnspecified() && facts.HasAddress(h, own):
			address = own
		case !address.IsLoopback() || !slices.Contains([]string{"secure-port", "listen-client-urls", "listen-metrics-urls", "healthzPort"}, listener.Setting):
			continue
		}
		// A port that is taken is the concern of its own check.
		at := netip.AddrPortFrom(address, uint16(listener.Port))
		if why, err := ownObstacle.Get(h, at.String()); err == nil && why != "" {
			h.FailIf(!h.IsBare() && surelyListens(h, listener), "the host cannot connect to itself at %s, where %s will listen: %s", at, listener.Owner(), why)
		}
	}
	h.Pass("the host can connect to its own ports")
}

// surelyListens reports whether the listener is known to be there: a kubelet's may be off in settings that are out of sight.
func surelyListens(h *check.Host, listener model.Listener) bool {
	return listener.Component != catalog.Kubelet || h.Kubelet.Known
}
