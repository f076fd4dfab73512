package model

import "github.com/kubeadm-lint/kubeadm-lint/internal/input"

// Move is a field of v1beta3 that v1beta4 has elsewhere.
type Move struct{ FromKind, From, ToKind, To string }

// Moves lists them all.
var Moves = []Move{
	{input.JoinKind, "discovery.timeout", input.JoinKind, "timeouts.discovery"},
	{input.ClusterKind, "apiServer.timeoutForControlPlane", input.InitKind, "timeouts.controlPlaneComponentHealthCheck"},
}
