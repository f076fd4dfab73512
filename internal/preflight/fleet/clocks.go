package fleet

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
)

const (
	// tolerated is the skew, in seconds, from which etcd complains.
	tolerated = 1.0
	// backdated is how far before its making a certificate of kubeadm or of the cluster is valid.
	backdated = 5 * 60.0
)

var clockSkew = &Check{
	Name: "ClockSkew", Severity: finding.ErrorOrWarning,
	Summary: "The hosts' clocks agree within a second. The check fails from a difference of five minutes on, since a host then takes new certificates to be not yet valid.",
	Remedy:  "synchronise all hosts with the same time servers",
	judge:   (*comparison).clocks,
}

// offset bounds how far a host's clock is ahead of the controller's, in seconds.
type offset struct {
	host     string
	from, to float64
}

// ahead returns by how much a is ahead of b at the least.
func (a offset) ahead(b offset) float64 { return a.from - b.to }

// clocks compares the hosts by way of the controller. The module ran somewhere between the controller's two readings,
// so each host gives a span, and only spans that lie apart prove skew. A slow connection widens a span and cannot move it.
func (c *comparison) clocks() {
	var offsets []offset
	for _, h := range c.hosts {
		if len(h.ControllerTime) == 2 && h.Profile.Time[0] > 0 {
			o := offset{h.name, h.Profile.Time[1] - h.ControllerTime[1], h.Profile.Time[0] - h.ControllerTime[0]}
			offsets = append(offsets, offset{o.host, min(o.from, o.to), max(o.from, o.to)})
		}
	}
	if len(offsets) < 2 {
		return
	}
	usual, before := usualOffset(offsets), len(c.rows)
	for _, o := range offsets {
		c.skew(o, usual)
	}
	// A wide span in the middle can touch two that lie apart.
	earliest := slices.MinFunc(offsets, func(a, b offset) int { return cmp.Compare(a.to, b.to) })
	latest := slices.MaxFunc(offsets, func(a, b offset) int { return cmp.Compare(a.from, b.from) })
	failed := slices.ContainsFunc(c.rows[before:], func(row Row) bool { return row.Status == preflight.Fail })
	if len(c.rows) == before || !failed && latest.ahead(earliest) >= backdated {
		c.skew(latest, earliest)
	}
}

// usualOffset returns the median. Of two in the middle, the one that agrees better with the controller is trusted.
func usualOffset(offsets []offset) offset {
	sorted := slices.SortedStableFunc(slices.Values(offsets), func(a, b offset) int { return cmp.Compare(a.from+a.to, b.from+b.to) })
	lower, upper := sorted[(len(sorted)-1)/2], sorted[len(sorted)/2]
	if math.Abs(lower.from+lower.to) <= math.Abs(upper.from+upper.to) {
		return lower
	}
	return upper
}

func (c *comparison) skew(o, usual offset) {
	gap, direction := o.ahead(usual), "ahead of"
	if gap < usual.ahead(o) {
		gap, direction = usual.ahead(o), "behind"
	}
	if gap <= tolerated {
		return
	}
	status := preflight.Warn
	if gap >= backdated {
		status = preflight.Fail
	}
	c.add([]string{o.host}, status, "the clock is at least %s %s that of %s, and they need to agree within a second",
		time.Duration(gap*float64(time.Second)).Truncate(time.Second), direction, usual.host)
}
