// Package drift compares what kubeadm writes on a node with what is there: the static pods and the kubelet's file.
//
// One way round it finds the edits that an upgrade would erase, and the other way the settings that were never applied.
// What kubeadm itself writes differently from one release to the next is no difference. It does no I/O.
package drift

import "strings"

// Environment is the Home of a proxy variable, which kubeadm copies from its own environment.
const Environment = "the environment"

// IsProxyVariable follows https://github.com/kubernetes/kubernetes/blob/v1.34.4/cmd/kubeadm/app/util/env.go
func IsProxyVariable(name string) bool { return strings.HasSuffix(strings.ToLower(name), "_proxy") }

// Difference is a setting that one side has and the other lacks. Its text holds no secret.
type Difference struct {
	// Setting names it with its value, such as "--audit-log-maxage='30'".
	Setting string
	// Instead is the value on the other side, or "" if that has none.
	Instead string
	// Removed tells that the edit was to take one of kubeadm's own settings out.
	Removed bool
	// Home is the field of the ClusterConfiguration that kubeadm would take the setting from, or "" if only a patch can make it.
	Home string
	// Harm is set where losing the setting locks data or people out, and says how.
	Harm string
}
