package etcd

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/etcd"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/reach"
)

var members = &check.Check{
	Name: "EtcdMembers", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "Every member of etcd has started and answers. None is a learner that a failed join has left behind, and none advertises a loopback address.",
	Remedy:  "bring the member back, or remove it with 'etcdctl member remove'",
	When:    controlPlanes,
	Needs:   Needs,
	Judge: judged(memberFaults, func(seen observation) string {
		if seen.Members == nil {
			return ""
		}
		return fmt.Sprintf("nothing is wrong with etcd's members, of which there are %d", len(seen.Members))
	}),
}

// memberFaults follows kubeadm's check-etcd, and etcd's own conditions for a new member:
// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/util/etcd/etcd.go
// https://github.com/etcd-io/etcd/blob/v3.6.5/server/etcdserver/server.go
func memberFaults(h *check.Host, seen observation) (faults []fault) {
	own := ownPeerURL(h)
	for _, m := range seen.Members {
		f, found := memberFault(h, seen, m)
		switch isOwn := own != "" && slices.Contains(m.PeerURLs, own); {
		case isOwn && m.Name == "":
			continue // kubeadm takes up the entry that an earlier try of this host left
		case isOwn && seen.Local:
			f = fault{stops: stopsControlPlanes, remedy: remove(m) + " on a control-plane node, and then join",
				message: fmt.Sprintf("etcd still has the member %s at this host's address, and does not accept a new member without its data in that place", describeMember(m))}
		case !found:
			continue
		case !seen.Local:
			f.stops = 0 // kubeadm neither adds to an external etcd nor upgrades it
		}
		faults = append(faults, f)
	}
	return faults
}

func memberFault(h *check.Host, seen observation, m etcd.Member) (f fault, found bool) {
	f = fault{stops: stopsControlPlanes, remedy: "bring it back, or " + remove(m)}
	failure, endpoint := whySilent(seen, m)
	if m.Name == "" && len(m.PeerURLs) > 0 {
		f.spares = m.PeerURLs[0]
	}
	switch {
	case m.Learner && (m.Name == "" || failure != nil):
		f.message, f.remedy = fmt.Sprintf("etcd has the learner %s, left by a failed join, and takes no second one, so no control plane can join", describeMember(m)), remove(m)
		if allowsLearners(h, seen) {
			f.stops, f.message = 0, fmt.Sprintf("etcd has the learner %s, left by a failed join", describeMember(m))
		}
	case m.Learner:
		f.stops, f.remedy = 0, fmt.Sprintf("if no join is under way, run 'etcdctl member promote %s', or %s", m.ID, remove(m))
		f.message = fmt.Sprintf("etcd has the running learner %s, and takes no second one until that is promoted", describeMember(m))
	case m.Name == "":
		f.message = fmt.Sprintf("etcd has the member %s, which has never started, and takes no new member while one is missing", describeMember(m))
	case failure != nil:
		f.message = fmt.Sprintf("etcd's member %s is dead or cut off, since %s %s", describeMember(m), endpoint, failure.Reason)
		f.remedy = fmt.Sprintf("if its host is gone, %s; otherwise %s", remove(m), cmp.Or(failure.Remedy, "check its log"))
		if upgradeNeedsEveryMember(h) {
			f.stops |= stopsUpgrades
		}
	case (seen.Local || len(seen.Members) > 1) && slices.ContainsFunc(m.PeerURLs, reach.IsLoopback):
		f.message = fmt.Sprintf("etcd's member %s has its peer address on loopback, where no new member can reach it", describeMember(m))
		f.remedy = fmt.Sprintf("run 'etcdctl member update %s --peer-urls=https://ADDRESS:2380' with its host's address", m.ID)
	case seen.Local && slices.ContainsFunc(m.ClientURLs, reach.IsLoopback):
		f.message = fmt.Sprintf("etcd's member %s advertises a client address on loopback, where a joining kubeadm cannot reach it", describeMember(m))
		f.remedy = "set advertise-client-urls in that host's /etc/kubernetes/manifests/etcd.yaml to the host's own address"
	default:
		return f, false
	}
	return f, true
}

func remove(m etcd.Member) string { return fmt.Sprintf("run 'etcdctl member remove %s'", m.ID) }

// whySilent returns why one of a member's client URLs does not answer. EtcdQuorum speaks of those that were asked first.
func whySilent(seen observation, m etcd.Member) (*reach.Failure, string) {
	for _, endpoint := range m.ClientURLs {
		if failure := seen.Statuses[endpoint].Failure; failure != nil && seen.Local {
			return failure, endpoint
		}
	}
	return nil, ""
}

// ownPeerURL is what a joining host announces itself with, and "" for any other host.
func ownPeerURL(h *check.Host) string {
	if !h.Is(preflight.Join) {
		return ""
	}
	if address, known := facts.OwnAddress(h); known {
		return "https://" + netip.AddrPortFrom(address, model.EtcdPeerPort).String()
	}
	return ""
}

func allowsLearners(h *check.Host, seen observation) bool {
	args := h.Args("etcd.local")
	most, _ := strconv.Atoi(cmp.Or(args.Value("max-learners"), args.Value("experimental-max-learners")))
	return most > len(slices.DeleteFunc(slices.Clone(seen.Members), func(m etcd.Member) bool { return !m.Learner }))
}

// upgradeNeedsEveryMember reports whether kubeadm looks at etcd before it upgrades it, and is not content with a quorum.
func upgradeNeedsEveryMember(h *check.Host) bool {
	document, prefix := h.Section()
	return h.IsUpgrade() && !document.Get(prefix+"etcdUpgrade").IsFalse() && !catalog.EtcdQuorumIsEnough.InPatch(h.Kubeadm.Release, h.Kubeadm.Patch)
}
