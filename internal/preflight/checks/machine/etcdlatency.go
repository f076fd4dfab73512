package machine

import (
	"slices"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var etcdLatency = &check.Check{
	Name: "EtcdDiskLatency", Own: true, Severity: finding.Warning,
	Summary: "etcd's disk is fast enough: 99 of 100 synced writes take less than 10 ms. The check writes to that disk, so it runs only with the option etcd_latency.",
	Remedy:  "put etcd's data directory on a faster disk, or on a disk of its own",
	When:    check.When{Text: "hosts that run etcd", Holds: func(p *preflight.Plan) bool { return !p.Is(preflight.Reset) && p.RunsEtcd() }},
	Needs:   []check.Need{syncTimes},
	Judge:   judgeEtcdLatency,
}

func judgeEtcdLatency(h *check.Host) {
	const limit = 10 * time.Millisecond
	if !h.EtcdLatency {
		h.Skip("the disk is timed only with the option etcd_latency")
		return
	}
	times, err := syncTimes.Get(h, h.EtcdDataDir())
	if h.Unknown(preflight.Warn, err) {
		return
	}
	times = slices.Sorted(slices.Values(times))
	p99, status := times[(len(times)*99+99)/100-1], preflight.Pass
	if p99 >= limit {
		status = preflight.Warn
	}
	h.Report(status, "the 99th percentile of %d synced writes at %s is %s, and etcd needs less than %s",
		len(times), h.EtcdDataDir(), p99.Round(10*time.Microsecond), limit)
}

var syncTimes = &check.Keyed[[]time.Duration]{Name: "sync-times", Read: probe.TimeSyncs}
