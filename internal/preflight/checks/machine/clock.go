package machine

import (
	"crypto/x509"
	"encoding/pem"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var clock = &check.Check{
	Name: "Clock", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The clock is synchronised. It is an error if the cluster's CA certificate is not valid at the host's time.",
	Remedy:  "set the clock and run a time service such as chrony",
	When:    check.ButReset,
	Needs:   []check.Need{facts.Process, facts.Text, synchronised},
	Judge:   judgeClock,
}

var synchronised = &check.Fact[bool]{Name: "synchronised", Read: probe.ClockIsSynchronised}

func judgeClock(h *check.Host) {
	now := facts.Process.Value(h).Now
	if block, _ := pem.Decode([]byte(facts.Text.Value(h, h.CACertPath()))); block != nil {
		if ca, err := x509.ParseCertificate(block.Bytes); err == nil && (now.Before(ca.NotBefore) || now.After(ca.NotAfter)) {
			h.Fail("the host's time is %s, but %s is valid only from %s to %s",
				now.UTC().Format(time.DateTime), h.CACertPath(), ca.NotBefore.Format(time.DateTime), ca.NotAfter.Format(time.DateTime))
		}
	}
	switch steered, err := synchronised.Get(h); {
	case h.Unknown(preflight.Warn, err):
	case steered:
		h.Pass("the clock is synchronised")
	default:
		h.Warn("no time service has synchronised the clock")
	}
}
