package etcd

import (
	"fmt"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
)

var peers = &check.Check{
	Name: "EtcdPeers", Own: true, Severity: finding.Error,
	Summary: "The joining host can connect to the peer port, usually 2380, of every member of etcd.",
	Remedy:  "open the port in the firewalls between the control-plane nodes",
	When:    localJoin,
	Needs:   Needs,
	Judge: judged(peerFaults, func(seen observation) string {
		if seen.Members == nil {
			return ""
		}
		return "etcd's peer ports answer"
	}),
}

func peerFaults(_ *check.Host, seen observation) (faults []fault) {
	for _, m := range seen.Members {
		if dead, _ := whySilent(seen, m); dead != nil {
			continue // EtcdMembers says so
		}
		for _, peer := range m.PeerURLs {
			if failure, failed := seen.Peers[peer]; failed {
				faults = append(faults, fault{stops: stopsControlPlanes, remedy: failure.Remedy,
					message: fmt.Sprintf("the peer port of etcd's member %s at %s %s", m.Name, peer, failure.Reason)})
			}
		}
	}
	return faults
}
