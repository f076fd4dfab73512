package join

import (
	"github.com/kubeadm-lint/kubeadm-lint/internal/finding"
	"github.com/kubeadm-lint/kubeadm-lint/internal/preflight/check"
)

var stableEndpoint = &check.Check{
	Name: "StableEndpoint", Own: true, Severity: finding.Error,
	Summary: "The cluster has a controlPlaneEndpoint, without which kubeadm refuses to join a second control-plane node.",
	Remedy:  "set controlPlaneEndpoint in the ConfigMap kubeadm-config, to a name that the API server's certificate has",
	When:    controlPlaneJoin,
	Judge:   judgeStableEndpoint,
}

// https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/cmd/phases/join/preflight.go
func judgeStableEndpoint(h *check.Host) {
	switch endpoint := h.ControlPlaneEndpoint(); {
	case skipsUnstored(h):
	case endpoint == "":
		h.Fail("the cluster has no controlPlaneEndpoint, so kubeadm refuses to join another control plane to it")
	default:
		h.Pass("the cluster's controlPlaneEndpoint is %s", endpoint)
	}
}
