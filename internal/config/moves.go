package config

// Move is a field of v1beta3 that v1beta4 has elsewhere.
type Move struct{ FromKind, From, ToKind, To string }

// Moves lists them all.
var Moves = []Move{
	{JoinKind, "discovery.timeout", JoinKind, "timeouts.discovery"},
	{ClusterKind, "apiServer.timeoutForControlPlane", InitKind, "timeouts.controlPlaneComponentHealthCheck"},
}
