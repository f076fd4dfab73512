package machine

import (
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/pki"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var clock = &check.Check{
	Name: "Clock", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "A time service keeps the host's clock right. The check fails only if the cluster's CA certificate is not valid at the host's time.",
	Remedy:  "set the clock, and run a time service such as chrony or systemd-timesyncd",
	When:    check.ButReset,
	Needs:   []check.Need{facts.Process, facts.Text, synchronised},
	Judge:   judgeClock,
}

var synchronised = &check.Fact[bool]{Name: "synchronised", Read: probe.ClockIsSynchronised}

func judgeClock(h *check.Host) {
	now := facts.Process.Value(h).Now
	if bundle, err := pki.Certificates([]byte(facts.Text.Value(h, h.CACertPath()))); err == nil {
		if ca := bundle[0]; now.Before(ca.NotBefore) || now.After(ca.NotAfter) {
			h.Fail("the host's time is %s UTC, but the CA certificate %s is valid only from %s to %s",
				now.UTC().Format(time.DateTime), h.CACertPath(), ca.NotBefore.Format(time.DateTime), ca.NotAfter.Format(time.DateTime)).
				Remedy("if the host's time is wrong, set the clock and run a time service such as chrony; if it is right, replace the CA certificate")
		}
	}
	switch isSynchronised, err := synchronised.Get(h); {
	case h.Unknown(preflight.Warn, err):
	case isSynchronised:
		h.Pass("the clock is synchronised")
	default:
		h.Warn("no time service has synchronised the clock")
	}
}
