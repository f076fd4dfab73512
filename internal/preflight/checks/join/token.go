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
	Summary: "The cluster knows the bootstrap token, and has signed the ConfigMap cluster-info with it. The token, or the user of a discovery file, has the rights that a join needs.",
	Remedy:  "run 'kubeadm token create' on a control-plane node, and put the new token into the JoinConfiguration",
	When:    anyJoin,
	Needs:   []check.Need{facts.Discovery},
	Judge:   judgeToken,
}

func judgeToken(h *check.Host) {
	switch {
	case h.Planned != nil && h.Stored != nil:
		judgePlannedTokens(h)
	case !reportsDiscovery(h, discovery.Admission):
		h.Pass("the API server accepts the credentials for joining")
	}
	for _, controller := range []model.Controller{model.RequestApprover, model.RequestSigner} {
		if !controller.RunsWith(h.Args("controllerManager")) {
			h.Warn("the controller manager does not run %s, so the join waits until something else approves or signs the kubelet's certificate", controller.Name).
				Remedy("add it to the controller manager's flag 'controllers' in controllerManager.extraArgs")
		}
	}
}

// judgePlannedTokens only warns without a join file, since a discovery file with a user needs no token.
func judgePlannedTokens(h *check.Host) {
	section := h.File.Join.Get("discovery")
	byToken := section.Get("bootstrapToken").IsSet()
	if (byToken || h.File.Join == nil) && !model.TokenSigner.RunsWith(h.Args("controllerManager")) {
		h.FailIf(byToken, "the controller manager of %s will run no bootstrapsigner, so no host can discover the cluster with a token", h.Planned.Host).
			Remedy("add bootstrapsigner to the controller manager's flag 'controllers' in controllerManager.extraArgs")
	}
	sendsToken := byToken || section.Get("tlsBootstrapToken").IsSet()
	if on, err := strconv.ParseBool(h.Args("apiServer").Value("enable-bootstrap-token-auth")); (sendsToken || h.File.Join == nil) && err == nil && !on {
		h.FailIf(sendsToken, "the API server of %s will accept no token, since enable-bootstrap-token-auth is false", h.Planned.Host).Remedy("remove that flag from apiServer.extraArgs")
	}
	h.Pass("nothing in the configuration of %s keeps this host from being admitted", h.Planned.Host)
}
