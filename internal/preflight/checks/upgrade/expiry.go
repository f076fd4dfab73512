package upgrade

import (
	"context"
	"errors"
	"io/fs"
	"strings"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/kubeapi"
	"github.com/kubeadm-lint/kubeadm-lint/internal/pki"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe"
)

var certificateExpiry = &check.Check{
	Name: "CertificateExpiry", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "No certificate or kubeconfig of the node has expired, or expires within 30 days. The message says whether the upgrade renews it. " +
		"The check fails if an upgrade needs an expired one, or would leave it expired.",
	Remedy: "renew it with 'kubeadm certs renew', and restart the static pods",
	When:   check.When{Text: "members, upgrades", Holds: func(p *preflight.Plan) bool { return p.IsUpgrade() || p.Is(preflight.Member) }},
	Needs:  []check.Need{lifetime, facts.Path, facts.Text},
	Judge:  judgeCertificateExpiry,
}

// term is a certificate's, as of now.
type term struct {
	Ends           string
	DaysLeft, Days float64
}

// lifetime is the term of the certificate in a file or a kubeconfig.
var lifetime = &check.Keyed[term]{Name: "lifetime", Read: func(ctx context.Context, path string) (term, error) {
	text, err := probe.ReadText(ctx, path)
	pem := []byte(text)
	if err == nil && strings.HasSuffix(path, ".conf") {
		var kubeconfig pki.Kubeconfig
		kubeconfig, err = kubeapi.ReadContext(path)
		pem = kubeconfig.Certificate
	}
	if err != nil {
		return term{}, err
	}
	certificates, err := pki.Certificates(pem)
	if err != nil {
		return term{}, err
	}
	own := certificates[0]
	return term{own.NotAfter.UTC().Format(time.DateOnly), time.Until(own.NotAfter).Hours() / 24, own.NotAfter.Sub(own.NotBefore).Hours() / 24}, nil
}}

func judgeCertificateExpiry(h *check.Host) {
	all := credentials(h)
	for _, c := range all {
		lifetime.Start(h, c.path)
	}
	var soonest *credential
	for _, c := range all {
		t, err := lifetime.Get(h, c.path)
		if err != nil {
			if c.renewed && !errors.Is(err, fs.ErrPermission) {
				h.Fail("kubeadm will renew %s, and rolls the upgrade back if it cannot read it: %v", c.path, err).
					Remedy("restore the file, or set certificateRenewal: false in the UpgradeConfiguration")
			}
			continue
		}
		if c.judge(h, t); soonest == nil || t.DaysLeft < lifetime.Value(h, soonest.path).DaysLeft {
			soonest = &c
		}
	}
	if soonest == nil {
		h.Skip("no certificate could be read")
		return
	}
	h.Pass("the first to expire is %s, on %s", soonest.path, lifetime.Value(h, soonest.path).Ends)
}

func (c credential) judge(h *check.Host, t term) {
	soon := 30.0
	if c.path == preflight.KubeletConf {
		soon = min(soon, t.Days/10) // the kubelet replaces its own before nine tenths of its term are over, however short that is
	}
	fate := ""
	if c.renewed {
		fate = ", and this upgrade renews it"
	} else if h.IsUpgrade() {
		fate = ", and this upgrade does not renew it"
	}
	switch {
	case t.DaysLeft > soon:
	case t.DaysLeft > 0:
		h.Warn("%s expires on %s%s", c.path, t.Ends, fate).Remedy("%s", c.remedy)
	case h.IsUpgrade() && c.needed:
		h.Fail("%s expired on %s, and the upgrade cannot be made without it", c.path, t.Ends).Remedy("%s", c.remedy)
	default:
		h.FailIf(h.IsUpgrade() && !c.renewed && c.path != superAdminConf, "%s expired on %s%s", c.path, t.Ends, fate).Remedy("%s", c.remedy)
	}
}
