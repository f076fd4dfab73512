package join

import (
	"strconv"

	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/facts"
	"github.com/kubeadm-lint/kubeadm-lint/internal/probe/discovery"
)

var token = &check.Check{
	Name: "BootstrapToken", Own: true, Severity: finding.ErrorOrWarning,
	Summary: "The token has signed cluster-info, and the API server accepts it, or the discovery file's user, with the rights that a join needs.",
	Remedy:  "make a token with 'kubeadm token create' on a control plane",
	When:    anyJoin,
	Needs:   []check.Need{facts.Discovery},
	Judge:   judgeToken,
}

func judgeToken(h *check.Host) {
	switch {
	case h.Planned != nil && h.Stored != nil:
		judgePlannedTokens(h)
	case !stopped(h, discovery.Admission):
		h.Pass("the API server accepts the credentials for joining")
	}
	for _, controller := range []model.Controller{model.RequestApprover, model.RequestSigner} {
		if !controller.RunsWith(h.Args("controllerManager")) {
			h.Warn("the controller manager does not run %s, so the join waits until something else has seen to the kubelet's certificate", controller.Name).
				Remedy("add it to the controller manager's flag 'controllers'")
		}
	}
}

// judgePlannedTokens only warns without a join file, since a discovery file with a user needs no token.
func judgePlannedTokens(h *check.Host) {
	section := h.File.Join.Get("discovery")
	byToken := section.Get("bootstrapToken").IsSet()
	if (byToken || h.File.Join == nil) && !model.TokenSigner.RunsWith(h.Args("controllerManager")) {
		h.FailIf(byToken, "the controller manager of %s will run no bootstrapsigner, so no host can discover the cluster with a token", h.Planned.Host).
			Remedy("add bootstrapsigner to the controller manager's flag 'controllers'")
	}
	sendsToken := byToken || section.Get("tlsBootstrapToken").IsSet()
	if on, err := strconv.ParseBool(h.Args("apiServer").Value("enable-bootstrap-token-auth")); (sendsToken || h.File.Join == nil) && err == nil && !on {
		h.FailIf(sendsToken, "the API server of %s will accept no token, since enable-bootstrap-token-auth is false", h.Planned.Host).Remedy("remove that flag")
	}
	h.Pass("nothing in the file of %s keeps this host from being admitted", h.Planned.Host)
}
