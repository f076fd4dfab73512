package etcd

import (
	"fmt"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
)

var peers = &check.Check{
	Name: "EtcdPeers", Own: true, Severity: finding.Error,
	Summary: "The peer port of every member of etcd answers the joining host.",
	Remedy:  "open the port between the control planes",
	When:    localJoin,
	Needs:   Needs,
	Judge: judged(peerFaults, func(seen sight) string {
		if seen.Members == nil {
			return ""
		}
		return "etcd's peer ports answer"
	}),
}

func peerFaults(_ *check.Host, seen sight) (faults []fault) {
	for _, m := range seen.Members {
		if dead, _ := silence(seen, m); dead != nil {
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
