package etcd

import (
	"fmt"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/reach"
	"github.com/kubeadm-lint/kubeadm-lint/internal/words"
)

var quota = &check.Check{
	Name: "EtcdQuota", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "etcd's database is smaller than its quota. The check warns from 80% of the quota on, and fails at the quota.",
	Remedy:  quotaRemedy,
	When:    controlPlanes,
	Needs:   Needs,
	Judge: judged(quotaFaults, func(seen observation) string {
		for _, endpoint := range seen.answers() {
			if status := seen.Statuses[endpoint]; status.Quota > 0 {
				return fmt.Sprintf("etcd's database takes %s of %s", words.Size(status.Size), words.Size(status.Quota))
			}
		}
		return ""
	}),
}

const quotaRemedy = "compact and defragment each member with 'etcdctl compact' and 'etcdctl defrag', or raise etcd's quota-backend-bytes"

// quotaFaults goes by the file's size, as etcd does: at the quota, the next write raises the alarm.
// https://github.com/etcd-io/etcd/blob/v3.6.5/server/storage/quota.go
func quotaFaults(_ *check.Host, seen observation) (faults []fault) {
	for _, endpoint := range seen.answers() {
		status := seen.Statuses[endpoint]
		// A host's own member also answers at its advertised address. A negative quota is none.
		if reach.IsLoopback(endpoint) && seen.Local && len(seen.answers()) > 1 || int64(status.Quota) <= 0 || status.Size < status.Quota/5*4 {
			continue
		}
		f := fault{remedy: quotaRemedy, message: fmt.Sprintf("etcd's database at %s takes %s of its quota of %s, with %s in use",
			endpoint, words.Size(status.Size), words.Size(status.Quota), words.Size(status.InUse))}
		if status.Size >= status.Quota {
			f.stops = stopsAll
		}
		faults = append(faults, f)
	}
	return faults
}
