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
	Summary: "The host can connect to itself at the ports that kubeadm, the probes and the API server dial there. On a bare host it only warns.",
	Remedy:  "have the host's firewall accept all that comes in on lo, and bring lo up",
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
		case listener.Component == catalog.APIServer && address.IsUnspecified() && facts.HasAddress(h, own):
			address = own
		case !address.IsLoopback() || !slices.Contains([]string{"secure-port", "listen-client-urls", "listen-metrics-urls", "healthzPort"}, listener.Setting):
			continue
		}
		// A port that is taken is the concern of its own check.
		if at := netip.AddrPortFrom(address, uint16(listener.Port)); address.IsValid() && ownObstacle.Value(h, at.String()) != "" && ownObstacle.Err(h, at.String()) == nil {
			h.FailIf(!h.IsBare() && isAwaited(h, listener), "the host cannot connect to itself at %s, where %s will listen: %s", at, listener.Owner(), ownObstacle.Value(h, at.String()))
		}
	}
	h.Pass("the host can connect to its own ports")
}

// isAwaited reports whether the listener is known to be there: a kubelet's may be off in settings that are out of sight.
func isAwaited(h *check.Host, listener model.Listener) bool {
	return listener.Component != catalog.Kubelet || h.Kubelet.Known
}
