package expect

import (
	"cmp"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/lint/rule"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

// Election is the settings of a leader election that is on, from flags or from a file.
// Each is a string node, or nil where the component's default holds.
type Election struct{ Lease, Renew, Retry, Lock *yamldoc.Node }

// A candidate waits up to this many retry periods between two attempts.
const retryJitter = 1.2

// LeaderElection expects settings with which the scheduler or the controller manager can stand for election.
func LeaderElection(p *rule.Pass, r *rule.Rule, e Election) {
	if e.Lock != nil {
		OneOf(p, r, e.Lock, "leases")
	}
	lease, hasLease := electionTime(p, r, e.Lease, 15*time.Second)
	renew, hasRenew := electionTime(p, r, e.Renew, 10*time.Second)
	retry, hasRetry := electionTime(p, r, e.Retry, 2*time.Second)
	if hasLease && hasRenew && lease <= renew {
		p.Report(r, cmp.Or(e.Renew, e.Lease), "the renew deadline (%s) is not shorter than the lease duration (%s)", renew, lease).
			Remedy("lengthen the lease duration or shorten the renew deadline")
	}
	if hasRenew && hasRetry && renew <= time.Duration(retryJitter*float64(retry)) {
		p.Report(r, cmp.Or(e.Retry, e.Renew), "the renew deadline (%s) is not above %v times the retry period (%s)", renew, retryJitter, retry).
			Remedy("lengthen the renew deadline or shorten the retry period")
	}
}

func electionTime(p *rule.Pass, r *rule.Rule, n *yamldoc.Node, fallback time.Duration) (time.Duration, bool) {
	if n == nil {
		return fallback, true
	}
	value, ok := n.Duration()
	if ok && value <= 0 {
		p.Report(r, n, "%s leaves no time for a leader election", words.Show(n)).Remedy("use a duration above zero, such as %s", fallback).Break()
	}
	return value, ok && value > 0
}
