// Package join has the checks that ask a cluster whether a host can join it.
package join

import (
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/discovery"
)

// Checks lists them.
var Checks = []*check.Check{
	clusterDiscovery,
	token,
	stored,
	clusterVersion,
	nodeNameTaken,
	stableEndpoint,
	uploaded,
	proxyServer,
	kubeletProxy,
}

var (
	anyJoin          = check.When{Text: "join", Holds: func(p *preflight.Plan) bool { return p.Is(preflight.Join) }}
	controlPlaneJoin = check.When{Text: "control-plane join", Holds: func(p *preflight.Plan) bool { return p.Is(preflight.Join) && p.ControlPlane }}
)

// skipsUnasked skips a check of a cluster that is not asked, and reports whether it did.
func skipsUnasked(h *check.Host) bool {
	switch {
	case h.Planned != nil:
		h.Skip("there is no cluster to ask until %s has run its init", h.Planned.Host)
	case !facts.AsksCluster(h.Plan):
		h.Skip("there is no valid JoinConfiguration that says how to find the cluster")
	default:
		return false
	}
	return true
}

// reportsDiscovery reports a fault at one step of discovery, and skips the check after a fault at an earlier one. It reports whether it did either.
func reportsDiscovery(h *check.Host, step discovery.Step) bool {
	if skipsUnasked(h) {
		return true
	}
	order := []discovery.Step{discovery.Finding, discovery.Admission, discovery.Reading}
	switch fault := facts.Discovery.Value(h).Fault; {
	case fault == nil || slices.Index(order, fault.Step) > slices.Index(order, step):
		return false
	case fault.Step == discovery.Admission && h.Fresh != nil:
		h.Skip("kubespray makes a token just before the join")
	case fault.Step != step:
		h.Skip("the cluster could not be asked")
	default:
		// An installer writes the file anew, with a fresh token, and may start a load balancer.
		if result := h.FailIf(!fault.Unsure && !h.IsBare(), "%s", fault.Message); fault.Remedy != "" {
			result.Remedy("%s", fault.Remedy)
		}
	}
	return true
}

// skipsUnfound skips a check that has to ask the cluster, where that cannot be done. It reports whether it did.
func skipsUnfound(h *check.Host) bool {
	if !skipsUnasked(h) && !facts.IsFound(h) {
		h.Skip("the cluster could not be asked")
	}
	return !facts.IsFound(h)
}

// skipsUnstored skips a check of the cluster's configuration, where that is not known. It reports whether it did.
func skipsUnstored(h *check.Host) bool {
	unknown := h.Stored == nil || h.Stored.Cluster == nil || h.Stored.Cluster.Root.Broken
	if unknown {
		h.Skip("the cluster's configuration is not known")
	}
	return unknown
}
