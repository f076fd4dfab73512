package etcd

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/etcd"
)

var quorum = &check.Check{
	Name: "EtcdQuorum", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "etcd answers this host, and has a leader.",
	Remedy:  quorumRemedy,
	When:    controlPlanes,
	Needs:   Needs,
	Judge:   judgeQuorum,
}

const quorumRemedy = "bring back a majority of etcd's members, or restore it from a snapshot"

func judgeQuorum(h *check.Host) {
	if h.Unknown(preflight.Warn, survey.Err(h)) {
		return
	}
	judged(quorumFaults, func(seen observation) string {
		if len(seen.answers()) == 0 {
			return ""
		}
		return "etcd has a leader"
	})(h)
}

func quorumFaults(_ *check.Host, seen observation) (faults []fault) {
	answers := seen.answers()
	if len(answers) > 0 && !slices.ContainsFunc(answers, func(endpoint string) bool { return seen.Statuses[endpoint].HasLeader }) {
		voters := slices.DeleteFunc(slices.Clone(seen.Members), func(m etcd.Member) bool { return m.Learner })
		faults = append(faults, fault{stops: stopsAll, remedy: quorumRemedy,
			message: fmt.Sprintf("etcd has no leader, so it has lost its quorum of %d out of %d members, and the cluster can change nothing", len(voters)/2+1, len(voters))})
	}
	// The API server makes do with any one endpoint. A host that reaches none says nothing of what workers can do,
	// and before an init that is for ExternalEtcdVersion to fail.
	var blocked stops
	if !seen.Guessed && !slices.ContainsFunc(seen.Endpoints, func(endpoint string) bool { return seen.Statuses[endpoint].Failure == nil }) {
		blocked = stopsUpgrades | stopsControlPlanes
	}
	for _, endpoint := range seen.Endpoints {
		if failure := seen.Statuses[endpoint].Failure; failure != nil {
			faults = append(faults, fault{stops: blocked, message: fmt.Sprintf("etcd at %s %s", endpoint, failure.Reason), remedy: cmp.Or(failure.Remedy, "check etcd's log")})
		}
	}
	return faults
}
