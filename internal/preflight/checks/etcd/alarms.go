package etcd

import (
	"fmt"
	"slices"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
)

var alarms = &check.Check{
	Name: "EtcdAlarms", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "etcd has no alarm, such as NOSPACE. While it has one, it refuses all writes.",
	Remedy:  "remove the cause, and run 'etcdctl alarm disarm'",
	When:    controlPlanes,
	Needs:   Needs,
	Judge: judged(alarmFaults, func(seen observation) string {
		if len(seen.answers()) == 0 {
			return ""
		}
		return "etcd has no alarm"
	}),
}

// alarmFaults looks at every answer, though each member knows the alarms of all: one may be cut off.
func alarmFaults(_ *check.Host, seen observation) (faults []fault) {
	var raised []string
	for _, endpoint := range seen.answers() {
		raised = append(raised, seen.Statuses[endpoint].Alarms...)
	}
	for _, alarm := range slices.Compact(slices.Sorted(slices.Values(raised))) {
		f := fault{stops: stopsAll, message: fmt.Sprintf("etcd has the alarm %s, and takes no writes", alarm),
			remedy: "replace the member that 'etcdctl alarm list' names, and run 'etcdctl alarm disarm'"}
		if alarm == "NOSPACE" {
			f.remedy = quotaRemedy + ", and then run 'etcdctl alarm disarm'"
		}
		faults = append(faults, f)
	}
	return faults
}
